//! Checking, changing and resetting passwords.

use std::net::IpAddr;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use parking_lot::Mutex;

use super::audit::{self, Event};
use super::credential::{self, Credential};
use super::{Caller, Records, Role, notices, secret, users};
use crate::{Error, Result};

pub const MIN_PASSWORD_CHARS: usize = 12;
const MAX_PASSWORD_CHARS: usize = 1024;

/// A hash takes 19 MiB and a core, so a flood of logins gets one of each.
static HASHER: Mutex<()> = Mutex::new(());

impl Records {
    /// Sets a person's own password, and ends their sessions and every token but the one that asks.
    pub fn change_password(&self, caller: &Caller, current: &str, new: &str) -> Result<()> {
        let proven = self.with_password(caller, current)?;
        let (user, hash) = (proven.require_user()?, hash(new)?);
        let own_token = caller.credential().and_then(Credential::token_id);
        self.write_as(&proven, |db| {
            credential::replace_password(db, user, Some(&hash), own_token)?;
            audit::record(db, caller, Event::new("password.change").about_account(&user.name))
        })
    }

    /// The same person, proven by their password, so that what they issue may outlast their session.
    pub fn with_password(&self, caller: &Caller, password: &str) -> Result<Caller> {
        let proven = self.check_password(&caller.require_user()?.name, password, None)?;
        proven.ok_or_else(|| Error::invalid("The current password is wrong."))
    }

    /// Sets anyone's password, to `chosen` or else a random one, and returns it.
    /// It ends all their sessions and tokens, and lifts a lockout.
    pub fn reset_password(
        &self,
        caller: &Caller,
        name: &str,
        chosen: Option<&str>,
    ) -> Result<String> {
        caller.require_role(Role::Admin)?;
        let password = chosen.map_or_else(random_password, String::from);
        let hash = hash(&password)?;
        self.write_as(caller, |db| {
            let user = users::named(db, name)?;
            credential::replace_password(db, &user, Some(&hash), None)?;
            notices::tell_again(db, &user)?;
            audit::record(db, caller, Event::new("password.reset").about_account(&user.name))
        })?;
        Ok(password)
    }

    /// The account's holder, if that is its password. A missing or disabled one takes as long, and is limited alike.
    pub(super) fn check_password(
        &self,
        name: &str,
        password: &str,
        address: Option<IpAddr>,
    ) -> Result<Option<Caller>> {
        let (user, stored) = self.read(|db| {
            let Some(user) = users::find(db, name)? else { return Ok((None, None)) };
            let stored = users::password_hash(db, &user)?.filter(|_| !user.disabled);
            Ok((Some(user), stored))
        })?;
        // Failures count against the stored hash, so a reset by any process starts the count again.
        let account = format!("{}\n{stored:?}", users::handle(name));
        let attempt = self.throttle.admit(&account, address)?;
        if verify(password, stored.as_deref()) {
            self.throttle.forgive(&attempt);
            let credential = stored.map(|stored_hash| Credential::Password { stored_hash });
            return Ok(user.zip(credential).map(|(user, proof)| Caller::of(user, proof)));
        }
        // An unknown name is not kept: it may be a password typed in the wrong box.
        if let Some(user) = user {
            self.audit(&Caller::Anonymous, Event::new("login.fail").about_account(&user.name))?;
        }
        Ok(None)
    }
}

pub(super) fn hash(password: &str) -> Result<String> {
    if !(MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS).contains(&password.chars().count()) {
        return Err(Error::invalid(format!(
            "A password has from {MIN_PASSWORD_CHARS} to {MAX_PASSWORD_CHARS} characters. A few words will do."
        )));
    }
    let _turn = HASHER.lock();
    let hash = Argon2::default().hash_password(password.as_bytes());
    Ok(hash.map_err(|fault| anyhow::anyhow!("hashing a password: {fault}"))?.to_string())
}

/// 80 bits, in five groups that can be read out.
pub fn random_password() -> String {
    let groups: Vec<String> = (0..5).map(|_| secret::random_hex::<2>()).collect();
    groups.join("-")
}

fn verify(password: &str, stored: Option<&str>) -> bool {
    let Some(stored) = stored.and_then(|stored| PasswordHash::new(stored).ok()) else {
        hash("takes as long as a real check").ok();
        return false;
    };
    let _turn = HASHER.lock();
    Argon2::default().verify_password(password.as_bytes(), &stored).is_ok()
}
