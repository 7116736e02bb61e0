//! The help for a word, on hover and beside a suggestion.

use std::ops::Range;

use super::Analysis;
use super::topics;
use crate::base::diagnostic::Span;
use crate::eval::Referent;
use crate::eval::builtins::{self, Builtin, CLAIM, STYLE, parameters_of};
use crate::eval::constants::Constant;
use crate::eval::fields::BUILTIN_FIELDS;
use crate::syntax::lexemes::{LexemeKind, lexemes};

/// The most comment lines that help quotes from a script, and the most characters of
/// each.
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 120;

#[derive(Debug, Default)]
pub struct Help {
    /// A signature, or lines quoted from the user's script.
    pub code: String,
    /// Built-in prose, never the user's text. Code in it stands between backquotes.
    pub paragraphs: Vec<String>,
}

impl Analysis {
    /// The range of the word at `offset`, and the help for it.
    pub fn help_at(&self, offset: usize) -> Option<(Range<usize>, Help)> {
        let all = lexemes(&self.source.text);
        let is_word = |kind| matches!(kind, LexemeKind::Keyword | LexemeKind::Name);
        let word = all
            .into_iter()
            .find(|it| is_word(it.kind) && it.range.contains(&offset))?;

        let help = match self.mention_at(offset) {
            Some(mention) if word.text != "require" => {
                Help::of(&mention.referent, word.text)
            }
            // In a broken statement, only built-ins are known.
            _ if word.kind == LexemeKind::Name => {
                builtins::find(word.text).map(Help::of_builtin)
            }
            _ => Help::of_keyword(word.text),
        };
        Some((word.range, help?))
    }
}

impl Help {
    fn new(code: String, summary: &str) -> Self {
        Self { code, paragraphs: vec![summary.into()] }
    }

    fn of(referent: &Referent, name: &str) -> Option<Self> {
        match referent {
            Referent::Value(place) | Referent::Function(place) => {
                Some(Self::of_binding(place))
            }
            Referent::Builtin(builtin) => Some(Self::of_builtin(builtin)),
            Referent::Word(word) => Some(Self::of_word(word)),
            Referent::Parameter(owner) => Self::of_parameter(owner, name),
            Referent::Field => Self::of_field(name),
            Referent::This => Self::of_keyword(name),
        }
    }

    pub(super) fn of_keyword(word: &str) -> Option<Self> {
        let topic = match word {
            "to" => topics::find("emit"),
            "in" => topics::find("for"),
            other => topics::find(other),
        };
        match topic {
            Some(topic) => Some(Self::new(topic.forms.join("\n"), topic.summary)),
            None => builtins::find(word).map(Self::of_builtin),
        }
    }

    pub(super) fn of_builtin(builtin: &Builtin) -> Self {
        let forms = builtin.forms.iter().map(|form| form.signature.to_string());
        let mut help = Self::new(forms.collect::<Vec<_>>().join("\n"), builtin.summary);
        for (name, wanted) in builtin.parameters() {
            help.paragraphs.push(format!("`{name}`: {wanted}"));
        }
        help.paragraphs.push(format!("Example: `{}`", builtin.example));
        help
    }

    pub(super) fn of_word(word: &Constant) -> Self {
        let code = format!("{}: {}", word.name, word.value().kind());
        Self::new(code, word.summary)
    }

    /// `None` for the field of a record, of which nothing is known.
    pub(super) fn of_field(name: &str) -> Option<Self> {
        let field = BUILTIN_FIELDS.iter().find(|field| field.name == name)?;
        let summary = format!("Of {}. {}", field.of, field.summary);
        Some(Self::new(format!(".{name}"), &summary))
    }

    pub(super) fn of_parameter(owner: &str, name: &str) -> Option<Self> {
        let parameter = parameters_of(owner).find(|parameter| parameter.name == name)?;
        let summary = match builtins::find(owner) {
            Some(builtin) => builtin.summary,
            None if owner == CLAIM.function => topics::find(owner)?.summary,
            None => STYLE.entries().find(|(field, _)| *field == name)?.1,
        };
        let wanted = (parameter.wanted)();
        Some(Self::new(format!("{name}: {wanted}"), summary))
    }

    /// The line that binds a name, under the comments that stand directly above it.
    pub(super) fn of_binding(name: &Span) -> Self {
        let (_, line_start) = name.source.line_at(name.range.start);
        let (above, rest) = name.source.text.split_at(line_start);
        let comments =
            above.lines().rev().take_while(|line| line.trim().starts_with('#'));

        let mut lines: Vec<&str> = comments.take(MOST_LINES).collect();
        lines.reverse();
        lines.extend(rest.lines().next());
        let shown = lines.into_iter().map(|line| {
            let line = line.trim();
            match line.char_indices().nth(LONGEST_LINE) {
                Some((cut, _)) => format!("{}…", &line[..cut]),
                None if line.ends_with('{') => format!("{line} … }}"),
                None => line.into(),
            }
        });
        Self {
            code: shown.collect::<Vec<_>>().join("\n"),
            ..Self::default()
        }
    }
}
