//! Numbers, lists and names, as scene text spells them.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::DVec3;

/// The shortest digits that are read back as the same number.
pub fn number(value: f64) -> String {
    if value == 0.0 {
        // Without the sign of −0.
        "0".into()
    } else if (1e-6..1e21).contains(&value.abs()) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

pub fn list(entries: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(entries).join(", "))
}

pub fn numbers(values: &[f64]) -> String {
    list(values.iter().copied().map(number))
}

pub fn vector(value: DVec3) -> String {
    numbers(&value.to_array())
}

/// The numbers of the bits that are set.
pub fn bits(mask: u32) -> String {
    list((0..u32::BITS).filter(|bit| (mask >> bit) & 1 == 1).map(|bit| bit.to_string()))
}

/// A string of base64, for numbers of four little-endian bytes each.
pub fn packed(words: impl Iterator<Item = [u8; 4]>) -> String {
    format!("\"{}\"", BASE64_STANDARD.encode(Vec::from_iter(words).as_flattened()))
}

/// A name as it is where it would be read back the same, and otherwise in quotes.
pub fn word(name: &str) -> String {
    let starts_well = name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_');
    if starts_well && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-')) {
        return name.into();
    }
    format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A name is one line of text.
pub fn one_line(name: &str) -> String {
    name.replace(['\r', '\n', '\u{2028}', '\u{2029}'], " ")
}

/// The keys of one line, each with a space before it.
#[derive(Default)]
pub struct Keys(pub String);

impl Keys {
    pub fn add(&mut self, key: &str, value: &str) {
        self.0.extend([" ", key, " ", value]);
    }

    /// Adds a key, unless it has the value that a line without it gets.
    pub fn add_unless_usual<T: PartialEq>(&mut self, key: &str, value: T, usual: T, spell: fn(T) -> String) {
        if value != usual {
            self.add(key, &spell(value));
        }
    }

    pub fn add_flag(&mut self, key: &str, is_set: bool) {
        if is_set {
            self.0.extend([" ", key]);
        }
    }
}
