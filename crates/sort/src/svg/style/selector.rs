//! Parses CSS selectors. What is not understood becomes a test that may or may not hold.

use std::iter::successors;

use cssparser::{Parser, Token, parse_nth};

use super::syntax::{Component, DEEPEST_BRACKET, components, split_at_comma};

/// Of a longer selector only the end is matched, which bounds the depth of the matcher's recursion.
const MOST_COMPOUNDS: usize = 32;

/// Compounds from left to right. There is at least one, and the last is the one that is styled.
#[derive(Clone, Debug)]
pub(super) struct Selector(pub Vec<Compound>);

/// The tests on one element, such as `path.leaf:first-child`.
#[derive(Clone, Debug, Default)]
pub(super) struct Compound {
    /// How the element is related to that of the compound before.
    pub relation: Relation,
    pub tests: Vec<Test>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Relation {
    #[default]
    Descendant,
    Child,
    NextSibling,
    LaterSibling,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Tag(String),
    Class(String),
    Id(String),
    Attribute(AttributeTest),
    Root,
    Nth(Nth),
    /// `:is`, or `:where`, which does not count towards specificity.
    AnyOf {
        selectors: Vec<Selector>,
        counts: bool,
    },
    Not(Vec<Selector>),
    /// A state such as `:hover`, which a still picture is never in, or a pseudo-element.
    Never,
    /// It depends on the program or on the reader's settings.
    Unknown,
    /// It is unknown, and may depend on the element's children or siblings, as `:has` does.
    UnknownRelative,
    /// It is unknown, and may be so malformed that a browser drops the whole rule.
    Malformed,
}

#[derive(Clone, Debug)]
pub(super) struct AttributeTest {
    pub name: String,
    /// The sign before `=`, or `=` itself, and the value. Without them it only has to be there.
    pub comparison: Option<(char, String)>,
}

/// Holds for the siblings at the places `step * n + offset`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nth {
    pub step: i32,
    pub offset: i32,
    pub from_end: bool,
    pub of_type: bool,
}

/// The numbers of ids, of classes and the like, and of tags.
pub(super) type Specificity = [u32; 3];

impl Selector {
    /// The selectors between commas, which stand inside `depth` brackets.
    pub fn list(text: &str, depth: u32) -> Vec<Self> {
        let parts = successors(Some(split_at_comma(text)), |(_, rest)| rest.map(split_at_comma));
        parts.map(|(first, _)| selector(first, depth)).collect()
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.0.iter().flat_map(|compound| &compound.tests)
    }

    pub fn specificity(&self) -> Specificity {
        let weights = self.tests().map(|test| match test {
            Test::Id(_) => [1, 0, 0],
            Test::Tag(_) => [0, 0, 1],
            Test::AnyOf { counts: false, .. } => [0; 3],
            Test::AnyOf { selectors, .. } | Test::Not(selectors) => {
                selectors.iter().map(Self::specificity).max().unwrap_or_default()
            }
            _ => [0, 1, 0],
        });
        weights.fold([0; 3], |sum, weight| [0, 1, 2].map(|at| sum[at] + weight[at]))
    }
}

fn selector(text: &str, depth: u32) -> Selector {
    let mut compounds: Vec<Compound> = Vec::new();
    // The relation to the next compound, once the present one has ended.
    let mut next = Some(Relation::Descendant);
    let mut parts = components(text).filter(|part| !matches!(part.token, Token::Comment(_)));
    while let Some(part) = parts.next() {
        match part.token {
            Token::WhiteSpace(_) => next = next.or(Some(Relation::Descendant)),
            Token::Delim('>') => next = Some(Relation::Child),
            Token::Delim('+') => next = Some(Relation::NextSibling),
            Token::Delim('~') => next = Some(Relation::LaterSibling),
            _ => {
                compounds.extend(next.take().map(|relation| Compound { relation, tests: vec![] }));
                let tests = &mut compounds.last_mut().expect("one was begun").tests;
                add_test(tests, &part, &mut parts, depth);
            }
        }
    }
    let is_cut = compounds.len() > MOST_COMPOUNDS;
    compounds.drain(..compounds.len().saturating_sub(MOST_COMPOUNDS));
    let ends_in_relation = next.is_some_and(|relation| relation != Relation::Descendant);
    match compounds.first_mut() {
        None => compounds.push(Compound { tests: vec![Test::Never], ..Compound::default() }),
        Some(first) if is_cut => first.tests.push(Test::Unknown),
        Some(first) if ends_in_relation || first.relation != Relation::Descendant => {
            first.tests.push(Test::Malformed);
        }
        Some(_) => {}
    }
    Selector(compounds)
}

/// Reads the test that begins with `first`, taking what else it needs from `rest`.
fn add_test<'i>(
    tests: &mut Vec<Test>,
    first: &Component<'i>,
    rest: &mut impl Iterator<Item = Component<'i>>,
    depth: u32,
) {
    match &first.token {
        Token::Delim('*') => {}
        Token::Ident(name) => tests.push(Test::Tag(name.to_string())),
        Token::IDHash(id) => tests.push(Test::Id(id.to_string())),
        Token::Delim('.') => tests.push(match rest.next().map(|part| part.token) {
            Some(Token::Ident(class)) => Test::Class(class.to_string()),
            _ => Test::Malformed,
        }),
        // A name may not start with a digit, but some programs let it.
        Token::Hash(id) => tests.extend([Test::Id(id.to_string()), Test::Malformed]),
        Token::Dimension { .. } | Token::Number { .. } if first.text.starts_with('.') => {
            tests.extend([Test::Class(first.text[1..].to_owned()), Test::Malformed]);
        }
        // What came before was a namespace's prefix, and no tag.
        Token::Delim('|') => *tests = vec![Test::Malformed],
        Token::Delim('&') => tests.push(Test::Unknown),
        Token::SquareBracketBlock => {
            tests.push(attribute_test(first.inside).map_or(Test::Malformed, Test::Attribute));
        }
        Token::Colon => match rest.next() {
            Some(part) if part.token == Token::Colon => {
                let is_known = rest.next().is_some_and(|name| is_pseudo_element(name.text));
                tests.push(Test::Never);
                tests.extend((!is_known).then_some(Test::Malformed));
            }
            Some(part) => tests.extend(pseudo_class(&part, depth)),
            None => tests.push(Test::Malformed),
        },
        _ => tests.push(Test::Malformed),
    }
}

fn is_pseudo_element(name: &str) -> bool {
    matches!(name, "before" | "after" | "first-line" | "first-letter" | "selection")
}

fn attribute_test(text: &str) -> Option<AttributeTest> {
    let mut input = Parser::new(text);
    let name = input.expect_ident().ok()?.to_string();
    let sign = match input.next() {
        Err(_) => return Some(AttributeTest { name, comparison: None }),
        Ok(Token::Delim('=')) => '=',
        Ok(Token::IncludeMatch) => '~',
        Ok(Token::DashMatch) => '|',
        Ok(Token::PrefixMatch) => '^',
        Ok(Token::SuffixMatch) => '$',
        Ok(Token::SubstringMatch) => '*',
        Ok(_) => return None,
    };
    let value = input.expect_ident_or_string().ok()?.to_string();
    input.is_exhausted().then_some(AttributeTest { name, comparison: Some((sign, value)) })
}

fn pseudo_class(part: &Component, depth: u32) -> Vec<Test> {
    let (Token::Ident(name) | Token::Function(name)) = &part.token else {
        return vec![Test::Malformed];
    };
    let name = name.to_ascii_lowercase();
    let nth = |(step, offset), from_end| {
        Test::Nth(Nth { step, offset, from_end, of_type: name.ends_with("-of-type") })
    };
    let inner = || Selector::list(part.inside, depth + 1);
    vec![match &name[..] {
        "root" => Test::Root,
        "first-child" | "first-of-type" => nth((0, 1), false),
        "last-child" | "last-of-type" => nth((0, 1), true),
        "only-child" | "only-of-type" => return vec![nth((0, 1), false), nth((0, 1), true)],
        "nth-child" | "nth-of-type" | "nth-last-child" | "nth-last-of-type" => {
            let mut input = Parser::new(part.inside);
            let formula = parse_nth(&mut input).ok().filter(|_| input.is_exhausted());
            formula.map_or(Test::UnknownRelative, |formula| nth(formula, name.contains("last")))
        }
        "not" | "is" | "where" if depth >= DEEPEST_BRACKET => Test::UnknownRelative,
        "not" => Test::Not(inner()),
        "is" | "where" => Test::AnyOf { selectors: inner(), counts: name == "is" },
        "hover" | "active" | "focus" | "focus-visible" | "focus-within" | "visited" | "target" => {
            Test::Never
        }
        "link" | "any-link" => return vec![Test::Tag("a".to_owned()), Test::Unknown],
        "scope" | "host" => return vec![Test::Root, Test::Unknown],
        "lang" | "dir" => Test::Unknown,
        "has" | "empty" => Test::UnknownRelative,
        _ if is_pseudo_element(&name) => Test::Never,
        _ => Test::Malformed,
    }]
}
