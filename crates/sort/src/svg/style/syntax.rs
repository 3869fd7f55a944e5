//! Splits CSS into rules, declarations and tokens, with cssparser.

use std::borrow::Cow;
use std::ops::Range;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token,
};

/// Brackets nested deeper than this are not looked into.
pub(super) const DEEPEST_BRACKET: u32 = 16;

/// One part of a style sheet or of a block.
pub(super) enum Item<'i> {
    Declaration(RawDeclaration<'i>),
    Rule { selectors: &'i str, body: Vec<Item<'i>> },
    AtRule { name: CowRcStr<'i>, prelude: &'i str, body: Vec<Item<'i>> },
}

/// A declaration of any property, valid or not.
pub(crate) struct RawDeclaration<'i> {
    pub name: CowRcStr<'i>,
    /// Without comments, outer spaces and `!important`.
    pub value: Cow<'i, str>,
    pub important: bool,
    /// Where it stands in the text, without its semicolon.
    pub range: Range<usize>,
}

/// The rules of a style sheet. Broken ones are passed over, as CSS prescribes.
pub(super) fn rules(sheet: &str) -> Vec<Item<'_>> {
    StyleSheetParser::new(&mut Parser::new(sheet), &mut Items { has_rules: true })
        .flatten()
        .collect()
}

/// The declarations of a `style` attribute.
pub(crate) fn declarations(style: &str) -> Vec<RawDeclaration<'_>> {
    let declaration = |item| match item {
        Ok(Item::Declaration(found)) => Some(found),
        _ => None,
    };
    RuleBodyParser::new(&mut Parser::new(style), &mut Items { has_rules: false })
        .filter_map(declaration)
        .collect()
}

/// A token, or a pair of brackets with all that is between them.
pub(crate) struct Component<'i> {
    pub token: Token<'i>,
    pub text: &'i str,
    /// What is between the brackets, if it has any.
    pub inside: &'i str,
}

impl<'i> Component<'i> {
    /// Its arguments, if it is a call of `function`.
    pub fn arguments_of(&self, function: &str) -> Option<&'i str> {
        matches!(&self.token, Token::Function(name) if name.eq_ignore_ascii_case(function))
            .then_some(self.inside)
    }
}

pub(super) fn components(text: &str) -> impl Iterator<Item = Component<'_>> {
    let mut input = Parser::new(text);
    std::iter::from_fn(move || {
        let start = input.position();
        let token = input.next_including_whitespace_and_comments().ok()?.clone();
        let inside = match token {
            Token::Function(_)
            | Token::ParenthesisBlock
            | Token::SquareBracketBlock
            | Token::CurlyBracketBlock => {
                input.parse_nested_block(|block| Parsed::Ok(rest(block))).unwrap_or_default()
            }
            _ => "",
        };
        Some(Component { token, text: input.slice_from(start), inside })
    })
}

/// What stands before the first comma outside brackets, and what follows it.
pub(super) fn split_at_comma(text: &str) -> (&str, Option<&str>) {
    let before = components(text).take_while(|part| part.token != Token::Comma);
    let length = before.map(|part| part.text.len()).sum();
    (&text[..length], text.get(length + 1..))
}

type Replace<'r> = &'r mut dyn FnMut(&Component) -> Option<String>;

/// `text` with each component that `replace` has a substitute for replaced, inside brackets too.
pub(crate) fn rewrite(text: &str, replace: Replace) -> String {
    rewrite_at(text, replace, 0)
}

fn rewrite_at(text: &str, replace: Replace, depth: u32) -> String {
    let mut result = String::with_capacity(text.len());
    for part in components(text) {
        match replace(&part) {
            Some(substitute) => result.push_str(&substitute),
            None if part.inside.is_empty() || depth >= DEEPEST_BRACKET => {
                result.push_str(part.text);
            }
            None => {
                let start = part.text.find(['(', '[', '{']).map_or(0, |bracket| bracket + 1);
                let end = part.text.get(start + part.inside.len()..).unwrap_or_default();
                let inside = rewrite_at(part.inside, replace, depth + 1);
                result.extend([&part.text[..start], &inside, end]);
            }
        }
    }
    result
}

/// A value without its comments and outer spaces.
pub(super) fn without_comments(value: &str) -> Cow<'_, str> {
    if !value.contains("/*") {
        return value.trim().into();
    }
    let mut blank = |part: &Component| matches!(part.token, Token::Comment(_)).then(|| " ".into());
    rewrite(value, &mut blank).trim().to_owned().into()
}

type Parsed<T> = Result<T, ParseError<()>>;

fn rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next_including_whitespace_and_comments().is_ok() {}
    input.slice_from(start)
}

/// Tells cssparser to keep everything, as [`Item`]s.
struct Items {
    has_rules: bool,
}

impl Items {
    fn body<'i>(&mut self, input: &mut Parser<'i>) -> Vec<Item<'i>> {
        RuleBodyParser::new(input, self).flatten().collect()
    }
}

impl<'i> DeclarationParser<'i> for Items {
    type Declaration = Item<'i>;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
        start: &ParserState,
    ) -> Parsed<Item<'i>> {
        let (value_start, mut important) = (input.position(), false);
        while !important && let Ok(token) = input.next_including_whitespace_and_comments() {
            // A block means that this is a nested rule, such as `a:hover { … }`.
            let is_rule = *token == Token::CurlyBracketBlock && !name.starts_with("--");
            if is_rule || token.is_parse_error() {
                return Err(ParseError::unexpected_token());
            }
            important = *token == Token::Delim('!');
        }
        let value = input.slice_from(value_start);
        let value = without_comments(&value[..value.len() - usize::from(important)]);
        if important {
            input.expect_ident_matching("important")?;
        }
        let range = start.position().byte_index()..input.position().byte_index();
        Ok(Item::Declaration(RawDeclaration { name, value, important, range }))
    }
}

impl<'i> QualifiedRuleParser<'i> for Items {
    type Prelude = &'i str;
    type QualifiedRule = Item<'i>;
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Parsed<&'i str> {
        Ok(rest(input))
    }

    fn parse_block(
        &mut self,
        selectors: &'i str,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item<'i>> {
        Ok(Item::Rule { selectors, body: self.body(input) })
    }
}

impl<'i> AtRuleParser<'i> for Items {
    type Prelude = (CowRcStr<'i>, &'i str);
    type AtRule = Item<'i>;
    type Error = ();

    fn parse_prelude(
        &mut self,
        name: CowRcStr<'i>,
        input: &mut Parser<'i>,
    ) -> Parsed<Self::Prelude> {
        Ok((name, rest(input)))
    }

    fn rule_without_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
    ) -> Result<Item<'i>, ()> {
        Ok(Item::AtRule { name, prelude, body: Vec::new() })
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Parsed<Item<'i>> {
        Ok(Item::AtRule { name, prelude, body: self.body(input) })
    }
}

impl<'i> RuleBodyItemParser<'i, Item<'i>, ()> for Items {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        self.has_rules
    }
}
