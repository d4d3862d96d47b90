//! From text to terms in postfix order. A list, unlike a tree, takes no stack to go through, however
//! long a sum is.

use std::ops::Range;

use winnow::{
    LocatingSlice, ModalResult, Parser, Stateful,
    ascii::{digit0, digit1},
    combinator::{Infix, Prefix, alt, expression, opt, repeat},
    error::{ErrMode, ParserError},
    stream::{Location, Stream},
    token::{one_of, take_till, take_while},
};

use super::functions::{Callee, Function, Signature, function_names};
use crate::error::{Error, Result, clipped};

const MAX_LEVELS: usize = 64;

pub(crate) const KEYWORDS: [&str; 5] = ["and", "or", "not", "true", "false"];

/// What other languages write, with what this one does. The longer come first.
const MISSPELT: [(&str, &str); 20] = [
    (";", "a comment begins with `#`"),
    ("**", "write `^` for a power"),
    ("&", "write `and`"),
    ("|", "write `or`"),
    ("<>", "write `!=`"),
    ("~=", "write `!=`"),
    ("=<", "write `<=`"),
    ("=>", "write `>=`"),
    ("=", "write `==` to compare; a formula is only the right side of an equation"),
    ("!", "write `not`"),
    ("%", "write mod(a, b) for a remainder"),
    ("?", "write if(condition, a, b)"),
    ("[", "use round brackets"),
    ("×", "write `*`"),
    ("·", "write `*`"),
    ("−", "write the minus of the keyboard, `-`"),
    ("–", "write the minus of the keyboard, `-`"),
    ("≤", "write `<=`"),
    ("≥", "write `>=`"),
    (",", "a comma only separates the arguments of a function; write a fraction as 0.5"),
];

/// The names that other languages have for our functions.
const OTHER_NAMES: [(&str, &str); 11] = [
    ("any", "write count(species) > 0"),
    ("all", "write count(species, not condition) == 0"),
    ("log", "write ln(x) for the natural logarithm, or ln(x) / ln(10)"),
    ("log10", "write ln(x) / ln(10)"),
    ("pow", "write a^b"),
    ("ifelse", "write if(condition, a, b)"),
    ("runif", "write uniform(low, high)"),
    ("rnorm", "write normal(mean, sd)"),
    ("rpois", "write poisson(mean)"),
    ("average", "write mean(species, x)"),
    ("tan", "write sin(x) / cos(x)"),
];

pub(super) struct Term {
    pub kind: Kind,
    /// With its arguments.
    pub part: Range<usize>,
}

pub(super) enum Kind {
    Number(f64),
    Name,
    Operator(Function, usize),
    Call { signature: &'static Signature, group: Option<Range<usize>>, arguments: usize },
}

#[derive(Debug)]
struct State<'a> {
    text: &'a str,
    terms: &'a mut Terms,
    level: usize,
}

#[derive(Default)]
struct Terms(Vec<Term>);

impl std::fmt::Debug for Terms {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.len().fmt(f)
    }
}

type Input<'a> = Stateful<LocatingSlice<&'a str>, State<'a>>;
type Parsed<T> = ModalResult<T, Slip>;

/// What is wrong and where. It is empty if a parser only found that this is not for it.
#[derive(Debug)]
struct Slip(Option<(Error, Range<usize>)>);

impl ParserError<Input<'_>> for Slip {
    type Inner = Self;

    fn from_input(_: &Input) -> Self {
        Self(None)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

fn slip(part: Range<usize>, error: Error) -> ErrMode<Slip> {
    ErrMode::Cut(Slip(Some((error, part))))
}

/// What has been parsed, and now ends the terms.
#[derive(Clone)]
struct Operand {
    part: Range<usize>,
    is_comparison: bool,
}

pub(super) fn parse(text: &str) -> Result<Vec<Term>> {
    let mut terms = Terms::default();
    let state = State { text, terms: &mut terms, level: 0 };
    let input = &mut Input { input: LocatingSlice::new(text), state };
    let parsed = formula(input).and_then(|_| match input.is_empty() {
        true => Ok(()),
        false => Err(unexpected(input, "an operator")),
    });
    match parsed {
        Ok(()) => Ok(terms.0),
        Err(ErrMode::Cut(Slip(Some((error, part))))) => Err(error.in_formula(text, part)),
        Err(_) => Err(Error::new("this is not a formula")),
    }
}

fn formula(input: &mut Input) -> Parsed<Operand> {
    let operand = expression(operand).prefix(prefix).infix(infix).parse_next(input)?;
    space(input).map(|()| operand)
}

fn space(input: &mut Input) -> Parsed<()> {
    let comment = ('#', take_till(0.., '\n')).void();
    repeat(0.., alt((take_while(1.., char::is_whitespace).void(), comment))).parse_next(input)
}

fn place(input: &Input) -> usize {
    input.current_token_start()
}

fn push(input: &mut Input, kind: Kind, part: Range<usize>) -> Operand {
    input.state.terms.0.push(Term { kind, part: part.clone() });
    Operand { part, is_comparison: false }
}

/// Takes a sign, if it comes next.
fn sign(input: &mut Input, mut sign: &str) -> Parsed<bool> {
    space(input)?;
    Ok(opt(sign.by_ref()).parse_next(input)?.is_some())
}

fn word<'a>(input: &mut Input<'a>) -> Parsed<&'a str> {
    let plain =
        || (one_of(unicode_ident::is_xid_start), take_while(0.., unicode_ident::is_xid_continue));
    (plain(), opt(('.', plain()))).take().parse_next(input)
}

fn descend(input: &mut Input) -> Parsed<()> {
    input.state.level += 1;
    if input.state.level <= MAX_LEVELS {
        return Ok(());
    }
    let error = Error::new("this formula is over the limit of 64 levels")
        .help("move parts of it to a layer, a global or an attribute");
    Err(slip(place(input) - 1..place(input), error))
}

fn operand(input: &mut Input) -> Parsed<Operand> {
    space(input)?;
    let start = place(input);
    if let Some(number) = opt(number).parse_next(input)? {
        return Ok(push(input, Kind::Number(number), start..place(input)));
    } else if sign(input, "(")? {
        descend(input)?;
        formula(input)?;
        return close(input, start).map(|part| Operand { part, is_comparison: false });
    }
    let name = word.verify(|it: &str| !KEYWORDS[..3].contains(&it)).parse_next(input)?;
    let part = start..place(input);
    match name {
        "true" | "false" => Ok(push(input, Kind::Number(f64::from(name == "true")), part)),
        _ if sign(input, "(")? => call(input, name, part),
        _ => Ok(push(input, Kind::Name, part)),
    }
}

fn number(input: &mut Input) -> Parsed<f64> {
    let start = place(input);
    let digits =
        alt(((digit1, opt(('.', digit0))).take(), ('.', digit1).take())).parse_next(input)?;
    let exponent = (one_of(['e', 'E']), (opt(one_of(['+', '-'])), digit1).take());
    let exponent = opt(exponent).parse_next(input)?.map_or("0", |it| it.1);
    // In `5%2` the sign is meant as a remainder.
    let is_share = input.strip_prefix('%').is_some_and(|rest| !rest.starts_with(char::is_numeric));
    let shift = if is_share && sign(input, "%")? { 2 } else { 0 };
    // Dividing by 100 would round a second time.
    let exponent = exponent.parse::<i32>().ok().and_then(|it| it.checked_sub(shift));
    let number = exponent.and_then(|it| format!("{digits}e{it}").parse::<f64>().ok());
    number.filter(|it| it.is_finite()).ok_or_else(|| {
        slip(start..place(input), Error::new("this number is too large").help("stay below 1e308"))
    })
}

/// The opening bracket has been taken.
fn call(input: &mut Input, name: &str, part: Range<usize>) -> Parsed<Operand> {
    let signature = Signature::named(name).ok_or_else(|| slip(part.clone(), no_function(name)))?;
    let misused = |what: &str, part| slip(part, misuse(name, signature, what));
    descend(input)?;
    space(input)?;
    let (mut group, mut arguments) = (None, 0);
    if signature.takes_group() {
        group = opt(word.span()).parse_next(input)?;
        space(input)?;
        if group.is_none() || !input.starts_with([',', ')']) && !input.is_empty() {
            return Err(misused("begins with a species, or with `cells`", part));
        }
    }
    let mut has_more = if group.is_some() { sign(input, ",")? } else { !input.starts_with(')') };
    while has_more {
        formula(input)?;
        (arguments, has_more) = (arguments + 1, sign(input, ",")?);
    }
    let part = close(input, part.start)?;
    match signature.arguments.contains(&arguments) {
        true => Ok(push(input, Kind::Call { signature, group, arguments }, part)),
        false if arguments > *signature.arguments.end() => {
            Err(misused("has too many arguments", part))
        }
        false => Err(misused("has too few arguments", part)),
    }
}

fn misuse(name: &str, signature: &Signature, what: &str) -> Error {
    let error = Error::new(format!("`{name}` {what}")).help(format!("write {}", signature.usage));
    match signature.callee {
        Callee::Summary(_) if matches!(name, "highest" | "lowest") => {
            error.more_help("the highest beside a cell is neighbour(x, x)")
        }
        Callee::Summary(_) => error.more_help("or `cells` in place of a species"),
        _ if name == "random" => error.more_help("or randint(low, high), or uniform(low, high)"),
        _ => error,
    }
}

fn no_function(name: &str) -> Error {
    let error = Error::new(format!("`{}` is not a function", clipped(name)));
    match OTHER_NAMES.iter().find(|other| other.0 == name) {
        Some(&(_, help)) => error.help(help),
        None => {
            error.help("to multiply, write `*` before the bracket").suggest(name, function_names())
        }
    }
}

fn close(input: &mut Input, start: usize) -> Parsed<Range<usize>> {
    input.state.level -= 1;
    if sign(input, ")")? {
        Ok(start..place(input))
    } else if input.is_empty() {
        let error = Error::new("a bracket is not closed").help("add `)` where it should end");
        Err(slip(start..place(input), error))
    } else {
        Err(unexpected(input, "an operator or `)`"))
    }
}

fn prefix<'a>(input: &mut Input<'a>) -> Parsed<Prefix<Input<'a>, Operand, ErrMode<Slip>>> {
    fn fold(input: &mut Input, function: Function, operand: Operand) -> Parsed<Operand> {
        input.state.level -= 1;
        Ok(push(input, Kind::Operator(function, 1), operand.part))
    }
    let operator = if sign(input, "-")? {
        Prefix(13, |input, it| fold(input, Function::Negate, it))
    } else if opt(word.verify(|it: &str| it == "not")).parse_next(input)?.is_some() {
        Prefix(5, |input, it| fold(input, Function::Not, it))
    } else {
        return Err(unexpected(input, "a number, a name or `(`"));
    };
    descend(input).map(|()| operator)
}

fn infix<'a>(input: &mut Input<'a>) -> Parsed<Infix<Input<'a>, Operand, ErrMode<Slip>>> {
    macro_rules! left {
        ($power:literal, $function:ident) => {
            Infix::Left($power, |input, a, b| join(input, Function::$function, a, b))
        };
    }
    space(input)?;
    let signs = alt(("**", "<>", "<=", ">=", "==", "!=", word, winnow::token::take(1usize)));
    Ok(match { signs }.parse_next(input)? {
        "or" => left!(1, Or),
        "and" => left!(3, And),
        "<" => left!(7, Less),
        "<=" => left!(7, AtMost),
        ">" => left!(7, Greater),
        ">=" => left!(7, AtLeast),
        "==" => left!(7, Equal),
        "!=" => left!(7, Unequal),
        "+" => left!(9, Add),
        "-" => left!(9, Subtract),
        "*" => left!(11, Multiply),
        "/" => left!(11, Divide),
        // Nothing binds tighter, so this is never tried and then given back.
        "^" => {
            descend(input).map(|()| Infix::Right(15, |it, a, b| join(it, Function::Power, a, b)))?
        }
        _ => return Err(ErrMode::Backtrack(Slip(None))),
    })
}

fn join(input: &mut Input, function: Function, left: Operand, right: Operand) -> Parsed<Operand> {
    use Function::*;
    let is_comparison = matches!(function, Less | AtMost | Greater | AtLeast | Equal | Unequal);
    let part = left.part.start..right.part.end;
    if is_comparison && left.is_comparison {
        let error = Error::new("comparisons cannot be chained").help("write a < b and b < c");
        return Err(slip(part, error));
    }
    input.state.level -= usize::from(function == Power);
    Ok(Operand { is_comparison, ..push(input, Kind::Operator(function, 2), part) })
}

/// About what comes next.
fn unexpected(input: &mut Input, expected: &str) -> ErrMode<Slip> {
    let (start, rest) = (place(input), input.input.peek_finish());
    let Some(symbol) = rest.chars().next() else {
        let error = Error::new(format!("the formula ends where {expected} should follow"));
        return slip(start..start, error.help("complete it, or take the last part away"));
    };
    let before =
        input.state.text[..start].trim_end().rsplit(|it: char| !it.is_alphanumeric()).next();
    let follows_function = before.and_then(Signature::named).is_some();
    let misspelt = MISSPELT.into_iter().find(|it| rest.starts_with(it.0));
    let found = match (misspelt, word(input)) {
        (Some(("&" | "|", _)), _) => &rest[..rest.len() - rest.trim_start_matches(symbol).len()],
        (Some((signs, _)), _) | (None, Ok(signs)) => signs,
        _ => &rest[..symbol.len_utf8()],
    };
    let help = match (misspelt, found.to_lowercase()) {
        (Some((_, help)), _) => help.to_owned(),
        (_, lower) if lower != found && KEYWORDS.contains(&lower.as_str()) => {
            format!("write `{lower}`")
        }
        _ if symbol == ')' && expected == "an operator" => "no bracket is open here".to_owned(),
        _ if found == "mod" => "write mod(a, b)".to_owned(),
        _ if follows_function => {
            "a function takes its arguments in brackets, as in count(deer)".to_owned()
        }
        _ if expected.contains("operator") => "to multiply, write `*` between the two".to_owned(),
        _ => "complete the formula before this".to_owned(),
    };
    let error = Error::new(format!("found `{}` where {expected} should be", clipped(found)));
    slip(start..start + found.len(), error.help(help))
}

pub(crate) fn on_one_line(text: &str) -> String {
    let code = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The items of a list that may hold formulas: it is split at the commas outside brackets.
pub(crate) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0usize;
    text.split(move |symbol| {
        depth = (depth + usize::from(symbol == '(')).saturating_sub(usize::from(symbol == ')'));
        symbol == ',' && depth == 0
    })
}
