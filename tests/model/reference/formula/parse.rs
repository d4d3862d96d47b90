//! The syntax. It is given only good formulas.

const DRAWING: [&str; 7] =
    ["random", "chance", "uniform", "randint", "normal", "poisson", "neighbour"];

#[derive(Clone)]
pub enum Tree {
    Number(f64),
    Name(String),
    /// A function or an operator, with the number of the call if it draws.
    Call(String, Vec<Tree>, Option<u64>),
}

impl Tree {
    pub fn has_name(&self, wanted: &str) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Name(name) => name == wanted,
            Self::Call(_, arguments, _) => arguments.iter().any(|tree| tree.has_name(wanted)),
        }
    }
}

pub fn tree(text: &str) -> Tree {
    let lines = text.lines().map(|line| line.split('#').next().unwrap());
    let mut parser = Parser { tokens: lines.flat_map(tokens).rev().collect(), draws: 0 };
    let tree = parser.either();
    assert!(parser.tokens.is_empty(), "{text}");
    tree
}

fn tokens(line: &str) -> Vec<String> {
    let is_inside = |c: char| c.is_alphanumeric() || "_.%".contains(c);
    let goes_on = |token: &str, c: char| match c {
        '=' => ["<", ">", "=", "!"].contains(&token),
        '-' | '+' => token.starts_with(|c: char| c.is_ascii_digit()) && token.ends_with('e'),
        _ => token.starts_with(is_inside) && is_inside(c),
    };
    let mut tokens = Vec::<String>::new();
    for c in line.chars() {
        match tokens.last_mut() {
            Some(token) if goes_on(token, c) => token.push(c),
            _ => tokens.push(c.into()),
        }
    }
    tokens.retain(|token| !token.trim().is_empty());
    tokens
}

struct Parser {
    /// The next is the last.
    tokens: Vec<String>,
    draws: u64,
}

impl Parser {
    fn either(&mut self) -> Tree {
        self.chain(&["or"], |parser| parser.chain(&["and"], Self::denial))
    }

    fn denial(&mut self) -> Tree {
        match self.take(&["not"]) {
            Some(not) => Tree::Call(not, vec![self.denial()], None),
            None => self.chain(&["<", "<=", ">", ">=", "==", "!="], Self::sum),
        }
    }

    fn sum(&mut self) -> Tree {
        self.chain(&["+", "-"], |parser| parser.chain(&["*", "/"], Self::power))
    }

    fn power(&mut self) -> Tree {
        if let Some(minus) = self.take(&["-"]) {
            return Tree::Call(minus, vec![self.power()], None);
        }
        let base = self.atom();
        match self.take(&["^"]) {
            Some(hat) => Tree::Call(hat, vec![base, self.power()], None),
            None => base,
        }
    }

    fn atom(&mut self) -> Tree {
        let token = self.tokens.pop().unwrap();
        if token == "(" {
            self.up_to_the_bracket().remove(0)
        } else if token.starts_with(|c: char| c.is_ascii_digit()) {
            Tree::Number(crate::reference::real(&token))
        } else if self.take(&["("]).is_some() {
            let arguments = self.up_to_the_bracket();
            let number = DRAWING.contains(&token.as_str()).then_some(self.draws);
            self.draws += u64::from(number.is_some());
            Tree::Call(token, arguments, number)
        } else {
            Tree::Name(token)
        }
    }

    fn up_to_the_bracket(&mut self) -> Vec<Tree> {
        let mut trees = Vec::new();
        while self.take(&[")"]).is_none() {
            trees.push(self.either());
            self.take(&[","]);
        }
        trees
    }

    fn chain(&mut self, operators: &[&str], operand: fn(&mut Self) -> Tree) -> Tree {
        let mut tree = operand(self);
        while let Some(operator) = self.take(operators) {
            tree = Tree::Call(operator, vec![tree, operand(self)], None);
        }
        tree
    }

    fn take(&mut self, wanted: &[&str]) -> Option<String> {
        self.tokens.pop_if(|token| wanted.contains(&token.as_str()))
    }
}
