//! Random ids and secrets, and the hashes by which secrets are kept and compared.

use sha2::{Digest, Sha256};

pub type Hash = [u8; 32];

/// Random, so that it says nothing of other records and is not given out again after a restore.
pub fn new_id() -> String {
    random_hex::<8>()
}

pub fn new_secret() -> String {
    random_hex::<32>()
}

pub fn random_hex<const BYTES: usize>() -> String {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    hex::encode(bytes)
}

pub fn hash(secret: &str) -> Hash {
    Sha256::digest(secret).into()
}

/// Compares hashes, so that the time taken says nothing of the secret.
pub fn matches(sent: &str, secret: &str) -> bool {
    hash(sent) == hash(secret)
}
