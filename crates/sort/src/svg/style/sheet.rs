//! The rules of a drawing's style sheets, and the elements that they tie down.

use hashbrown::HashMap;
use roxmltree::Document;

use super::block::CssBlock;
use super::matching::classes;
use super::selector::{AttributeTest, Compound, Relation, Selector, Specificity, Test};
use super::syntax::{Item, rules};
use crate::svg::source::{Element, attribute};

const DEEPEST_RULE: u32 = 8;

pub(super) struct StyleRule {
    pub selector: Selector,
    pub specificity: Specificity,
    /// Its place in [`StyleSheet::blocks`], which is its order in the file.
    pub block: usize,
    /// Whether it applies only in some programs or on some media.
    pub is_conditional: bool,
}

/// What the sheets say of the elements with one tag, class or id, or of all.
#[derive(Default)]
pub(super) struct Bucket {
    pub rules: Vec<StyleRule>,
    /// Whether they may be styled by their place among their siblings.
    pub is_positional: bool,
    /// Whether a selector tests their id or paint, which a copy does not share.
    pub is_named: bool,
    /// Tests such as `[id^=leaf]`, which name the elements that pass them.
    pub id_tests: Vec<AttributeTest>,
}

#[derive(Default)]
pub(super) struct StyleSheet {
    pub blocks: Vec<CssBlock<'static>>,
    /// Whether there are rules that we cannot see, as in another file.
    pub is_incomplete: bool,
    /// Whether `@property` changes how some variable is inherited.
    pub registers_variables: bool,
    /// Whether some selector looks at other elements than the one that it styles.
    pub has_relations: bool,
    all: Bucket,
    tags: HashMap<String, Bucket>,
    classes: HashMap<String, Bucket>,
    ids: HashMap<String, Bucket>,
}

/// What stands around a rule.
#[derive(Clone, Copy, Default)]
struct Nesting<'i> {
    /// Those of the nearest rule, to which bare declarations belong.
    selectors: Option<&'i str>,
    is_conditional: bool,
    depth: u32,
}

impl StyleSheet {
    pub fn of(document: &Document) -> Self {
        let mut sheet = Self::default();
        for node in document.descendants() {
            let has = |name, wanted: &str| {
                let value = attribute(node, name).unwrap_or_default().trim();
                value.is_empty() || value.eq_ignore_ascii_case(wanted)
            };
            match node.tag_name().name() {
                "style" if has("type", "text/css") => {
                    let runs = node.children().filter(|child| child.is_text());
                    let text: String = runs.filter_map(|run| run.text()).collect();
                    let is_conditional = !has("media", "all");
                    sheet.read(rules(&text), Nesting { is_conditional, ..Nesting::default() });
                }
                "link" if attribute(node, "rel") == Some("stylesheet") => {
                    sheet.import(attribute(node, "href").unwrap_or_default());
                }
                _ => {
                    sheet.is_incomplete |= node.pi().is_some_and(|it| it.target == "xml-stylesheet")
                }
            }
        }
        sheet
    }

    /// The buckets that hold all that may concern `node`.
    pub fn buckets<'s>(&'s self, node: Element<'s>) -> impl Iterator<Item = &'s Bucket> {
        let id = attribute(node, "id").and_then(|id| self.ids.get(id));
        let classes = classes(node).filter_map(|class| self.classes.get(class));
        [Some(&self.all), self.tags.get(node.tag_name().name()), id]
            .into_iter()
            .flatten()
            .chain(classes)
    }

    fn read<'i>(&mut self, items: Vec<Item<'i>>, outer: Nesting<'i>) {
        if outer.depth > DEEPEST_RULE {
            self.is_incomplete = true;
            return;
        }
        let mut block = CssBlock::default();
        let inner = Nesting { depth: outer.depth + 1, ..outer };
        for item in items {
            match item {
                Item::Declaration(raw) => block.add(raw),
                Item::Rule { selectors, body } => {
                    self.add(std::mem::take(&mut block), outer);
                    // Only recent browsers read a rule inside a rule.
                    let is_conditional = outer.is_conditional || outer.selectors.is_some();
                    let selectors = Some(selectors);
                    self.read(body, Nesting { selectors, is_conditional, ..inner });
                }
                Item::AtRule { name, prelude, body } => match &name.to_ascii_lowercase()[..] {
                    "import" => self.import(prelude),
                    "property" => self.registers_variables = true,
                    other if other.ends_with("keyframes") || other == "page" => {}
                    _ => {
                        self.add(std::mem::take(&mut block), outer);
                        self.read(body, Nesting { is_conditional: true, ..inner });
                    }
                },
            }
        }
        self.add(block, outer);
    }

    /// Another file is never opened, and may hold any rule unless it is one for web fonts.
    fn import(&mut self, address: &str) {
        self.is_incomplete |= !address.contains("font");
    }

    fn add(&mut self, block: CssBlock, nesting: Nesting) {
        let Some(selectors) = nesting.selectors.filter(|_| block.len() > 0) else { return };
        let selectors = Selector::list(selectors, 0);
        // One malformed selector makes a browser drop the whole rule.
        let is_conditional = nesting.is_conditional || selectors.iter().any(is_malformed);
        for selector in selectors {
            self.note_dependencies(&selector, None);
            let key = selector.0.last().and_then(key).cloned();
            let (specificity, block) = (selector.specificity(), self.blocks.len());
            let rule = StyleRule { selector, specificity, block, is_conditional };
            self.bucket(key.as_ref()).rules.push(rule);
        }
        self.blocks.push(block.into_owned());
    }

    /// Notes the elements whose place or identity `selector` tests. If it stands inside `:not` or
    /// the like, `outer` is the key of the compound around it.
    fn note_dependencies(&mut self, selector: &Selector, outer: Option<&Test>) {
        self.has_relations |= selector.0.len() > 1;
        for (compound, place) in selector.0.iter().zip(1..) {
            let key = key(compound).or(outer.filter(|_| place == selector.0.len()));
            if matches!(compound.relation, Relation::NextSibling | Relation::LaterSibling) {
                self.bucket(key).is_positional = true;
            }
            for test in &compound.tests {
                match test {
                    Test::Id(_) => self.bucket(Some(test)).is_named = true,
                    Test::Attribute(test) => match &test.name[..] {
                        "id" => self.bucket(key).id_tests.push(test.clone()),
                        "style" | "fill" | "stroke" => self.bucket(key).is_named = true,
                        _ => {}
                    },
                    Test::Nth(_) | Test::UnknownRelative => {
                        self.has_relations = true;
                        self.bucket(key).is_positional = true;
                    }
                    Test::AnyOf { selectors, .. } | Test::Not(selectors) => {
                        selectors.iter().for_each(|inner| self.note_dependencies(inner, key));
                    }
                    _ => {}
                }
            }
        }
    }

    fn bucket(&mut self, key: Option<&Test>) -> &mut Bucket {
        match key {
            Some(Test::Id(id)) => self.ids.entry_ref(id).or_default(),
            Some(Test::Class(class)) => self.classes.entry_ref(class).or_default(),
            Some(Test::Tag(tag)) => self.tags.entry_ref(tag).or_default(),
            Some(Test::Root) => self.tags.entry_ref("svg").or_default(),
            _ => &mut self.all,
        }
    }
}

/// The test that the fewest elements are likely to pass, of those that have a bucket.
fn key(compound: &Compound) -> Option<&Test> {
    let rank = |test: &Test| match test {
        Test::Id(_) => Some(0),
        Test::Class(_) => Some(1),
        Test::Tag(_) | Test::Root => Some(2),
        _ => None,
    };
    compound.tests.iter().filter(|test| rank(test).is_some()).min_by_key(|test| rank(test))
}

fn is_malformed(selector: &Selector) -> bool {
    selector.tests().any(|test| match test {
        Test::Not(selectors) => selectors.iter().any(is_malformed),
        other => matches!(other, Test::Malformed),
    })
}
