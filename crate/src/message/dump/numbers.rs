//! The ways in which a dump's numbers stand for bytes.

use super::lines::Line;

#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    /// In the order of the bytes.
    Hex,
    /// This and the two after it are little-endian, where a number is several bytes.
    HexWords,
    Decimal,
    Octal,
    Binary,
    /// As `od -c` prints them.
    Characters,
}

impl Numbers {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hex => "a hex dump",
            Self::HexWords => "a dump of little-endian words",
            Self::Decimal => "a dump in decimal",
            Self::Octal => "a dump in octal",
            Self::Binary => "a dump in binary",
            Self::Characters => "a dump of characters",
        }
    }

    /// How many bytes each number is, going by the first line. `xxd`, which has a colon, groups them freely.
    pub fn unit(self, first: &Line, has_colon: bool) -> Option<usize> {
        let (width, pitch) =
            (first.numbers.split_whitespace().next().unwrap_or_default().len(), first.pitch());
        let is_paired = || first.numbers.split_whitespace().all(|number| number.len() == 2);
        match (self, width) {
            (Self::Hex | Self::HexWords, _) if has_colon => Some(1),
            (Self::Binary, 8) if has_colon => Some(1),
            _ if has_colon => None,
            (Self::Hex, 2) => Some(1),
            // Only `od` and `hexdump` print anything else, and their offsets are of these widths.
            _ if ![0, 6, 7].contains(&first.offset.len()) => None,
            (Self::Octal, 3) => Some(1),
            // Wider columns are those of `od -f`.
            (Self::Characters, _) if pitch < 16 => Some(1),
            (Self::HexWords, 4 | 8 | 16) => Some(width / 2),
            (Self::Octal, 6) => Some(2),
            (Self::Octal, 11) => Some(4),
            (Self::Octal, 22) => Some(8),
            // Decimals have no fixed width, but their columns do.
            (Self::Decimal, _) => match pitch {
                3 if is_paired() => None,
                ..=5 => Some(1),
                6 | 7 => Some(2),
                8 if width == 5 => Some(2),
                11 | 12 => Some(4),
                21 => Some(8),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn bytes(self, line: &Line, unit: usize, has_colon: bool) -> Option<Vec<u8>> {
        if self == Self::Characters {
            return line.rest.as_bytes().chunks(4).map(character).collect();
        }
        let mut bytes = Vec::new();
        for number in line.numbers.split_whitespace() {
            let (radix, fits) = match self {
                Self::Decimal => {
                    (10, number == "0" || !number.starts_with('0') || unit == 2 && number.len() == 5)
                }
                Self::Octal => (8, number.len() == (8 * unit).div_ceil(3)),
                Self::Binary => (2, number.len() == 8),
                _ => {
                    let group = hex::decode(number).ok().filter(|group| has_colon || group.len() == unit)?;
                    if self == Self::Hex {
                        bytes.extend(group)
                    } else {
                        bytes.extend(group.iter().rev())
                    }
                    continue;
                }
            };
            let range = -(1 << (8 * unit - 1))..1 << (8 * unit);
            let value =
                i128::from_str_radix(number, radix).ok().filter(|value| fits && range.contains(value))?;
            bytes.extend(&value.to_le_bytes()[..unit]);
        }
        Some(bytes)
    }
}

fn character(cell: &[u8]) -> Option<u8> {
    match *cell {
        [b' ', b' ', b' ', itself] if itself.is_ascii() => Some(itself),
        [b' ', b' ', b'\\', letter] => b"0......abtnvfr"
            .iter()
            .position(|&known| known == letter && known != b'.')
            .map(|code| code as u8),
        [b' ', _, _, _] => u8::from_str_radix(std::str::from_utf8(&cell[1..]).ok()?, 8).ok(),
        _ => None,
    }
}
