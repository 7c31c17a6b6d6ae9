//! Fingerprints of the Parsing Canonical Form (specification: "Schema Fingerprints").

use super::{Schema, Style};
use crc::{Algorithm, Crc};
use md5::{Digest, Md5};
use serde::Serialize;
use sha2::Sha256;
use tsify::Tsify;

/// The specification gives one constant, bit-reversed, as both the polynomial and the starting value.
const EMPTY: u64 = 0xc15d_213a_a4d7_a795_u64.reverse_bits();
const CRC_64_AVRO: Algorithm<u64> = Algorithm {
    width: 64,
    poly: EMPTY,
    init: EMPTY,
    refin: true,
    refout: true,
    xorout: 0,
    check: 0,
    residue: 0,
};
static CRC: Crc<u64> = Crc::<u64>::new(&CRC_64_AVRO);

#[derive(Clone, Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fingerprints {
    pub canonical_form: String,
    /// In wire order: little-endian, as single-object encoding has it.
    pub crc64: String,
    pub crc64_big_endian: String,
    /// As Java's `SchemaNormalization.parsingFingerprint64` returns it.
    pub crc64_signed: String,
    pub md5: String,
    pub sha256: String,
}

impl Schema {
    pub fn canonical_form(&self) -> String {
        self.print(self.root.node, Style::Canonical)
    }

    /// In wire order.
    pub fn crc64(&self) -> [u8; 8] {
        CRC.checksum(self.canonical_form().as_bytes()).to_le_bytes()
    }

    pub fn fingerprints(&self) -> Fingerprints {
        let canonical_form = self.canonical_form();
        let crc = CRC.checksum(canonical_form.as_bytes());
        Fingerprints {
            crc64: hex::encode(crc.to_le_bytes()),
            crc64_big_endian: hex::encode(crc.to_be_bytes()),
            crc64_signed: (crc as i64).to_string(),
            md5: hex::encode(Md5::digest(&canonical_form)),
            sha256: hex::encode(Sha256::digest(&canonical_form)),
            canonical_form,
        }
    }
}
