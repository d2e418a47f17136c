//! Who is asking, and what they may do.

use std::sync::Arc;

use super::credential::{Credential, Identity};
use super::{Role, User};
use crate::base::named::named_enum;
use crate::{Error, Result};

#[derive(Debug, Clone)]
pub enum Caller {
    /// Has no credential, and may use the public references.
    Anonymous,
    /// Runs a command on the home folder itself. Acts as an admin, and so reads no case.
    Operator,
    /// A person, by token or browser session.
    User(Login),
    /// Holds a case token: reads that one case and proposes. It has none of its issuer's roles.
    Agent(CaseScope),
}

/// Only a sound credential gives one.
#[derive(Debug, Clone)]
pub struct Login {
    identity: Arc<Identity>,
    case: Option<CaseScope>,
}

/// The right to read one case, and to propose evidence in it.
#[derive(Debug, Clone)]
pub struct CaseScope {
    id: Arc<str>,
    pub(super) identity: Arc<Identity>,
    by_case_token: bool,
}

/// What a tool reads or changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Public,
    /// The one case that the caller is bound to.
    Case,
    Analyst,
}

named_enum! {
    /// The kind of caller, as the audit log and a finding's history name it.
    #[derive(Debug, Clone, Copy, PartialEq, Eq)]
    pub enum Actor {
        Anonymous = "anonymous",
        Operator = "operator",
        User = "user",
        CaseToken = "case_token",
    }
}

impl Caller {
    pub(super) fn of(user: User, credential: Credential) -> Self {
        Self::User(Login { identity: Arc::new(Identity { user, credential }), case: None })
    }

    /// For a case token, its issuer and the token.
    pub(super) fn identity(&self) -> Option<&Arc<Identity>> {
        match self {
            Self::User(login) => Some(&login.identity),
            Self::Agent(case) => Some(&case.identity),
            Self::Anonymous | Self::Operator => None,
        }
    }

    pub(super) fn credential(&self) -> Option<&Credential> {
        self.identity().map(|identity| &identity.credential)
    }

    pub fn is_logged_in(&self) -> bool {
        !matches!(self, Self::Anonymous)
    }

    pub fn actor(&self) -> Actor {
        match self {
            Self::Anonymous => Actor::Anonymous,
            Self::Operator => Actor::Operator,
            Self::User(_) => Actor::User,
            Self::Agent(_) => Actor::CaseToken,
        }
    }

    /// The person who is logged in. A case token is no person.
    pub fn user(&self) -> Option<&User> {
        if let Self::User(login) = self { Some(&login.identity.user) } else { None }
    }

    /// The account that answers for the caller: for a case token, its issuer's.
    pub fn name(&self) -> Option<&str> {
        self.identity().map(|identity| &*identity.user.name)
    }

    /// The case that the caller is bound to.
    pub fn case(&self) -> Option<&CaseScope> {
        match self {
            Self::User(login) => login.case.as_ref(),
            Self::Agent(case) => Some(case),
            Self::Anonymous | Self::Operator => None,
        }
    }

    pub fn has_role(&self, role: Role) -> bool {
        match self {
            Self::Operator => role == Role::Admin,
            _ => self.user().is_some_and(|user| user.roles.contains(&role)),
        }
    }

    pub fn require(&self, access: Access) -> Result<()> {
        match access {
            Access::Public => Ok(()),
            Access::Case => self.require_case().map(drop),
            Access::Analyst => self.require_role(Role::Analyst),
        }
    }

    pub fn require_role(&self, role: Role) -> Result<()> {
        if self.has_role(role) { Ok(()) } else { Err(self.refusal(&format!("the {role} role"))) }
    }

    pub fn require_user(&self) -> Result<&User> {
        self.user().ok_or_else(|| self.refusal("a person's login"))
    }

    /// The person, unless the token is one that an admin issued in their name.
    pub(super) fn require_holder(&self) -> Result<&User> {
        if !self.credential().is_none_or(Credential::opens_cases) {
            return Err(Error::Forbidden(
                "An admin issued this token, so it opens no case. Log in, or use a token that you or the operator issued.".into(),
            ));
        }
        self.require_user()
    }

    pub fn require_counselor(&self) -> Result<&User> {
        self.require_role(Role::Counselor)?;
        self.require_holder()
    }

    pub fn require_case(&self) -> Result<&CaseScope> {
        self.case().ok_or_else(|| self.refusal("a case token, which a counselor issues for a case"))
    }

    fn refusal(&self, needed: &str) -> Error {
        match self {
            Self::Anonymous => Error::LoginRequired(format!(
                "This needs {needed}. Send a token as `Authorization: Bearer TOKEN`, or in DUTYREF_TOKEN for a command."
            )),
            Self::Agent(_) => Error::Forbidden(format!(
                "A case token reads its case and proposes evidence. This needs {needed}."
            )),
            Self::Operator | Self::User(_) => Error::Forbidden(format!("This needs {needed}.")),
        }
    }
}

impl CaseScope {
    pub(super) fn of_token(id: &str, issuer: Identity) -> Self {
        Self { id: id.into(), identity: Arc::new(issuer), by_case_token: true }
    }

    pub(super) fn of_counselor(id: &str, counselor: &Arc<Identity>) -> Self {
        Self { id: id.into(), identity: counselor.clone(), by_case_token: false }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its holder, bound to this case, as the case tools need.
    pub fn caller(&self) -> Caller {
        if self.by_case_token {
            return Caller::Agent(self.clone());
        }
        Caller::User(Login { identity: self.identity.clone(), case: Some(self.clone()) })
    }

    /// The counselor who holds it, or who issued its token.
    pub fn counselor(&self) -> &str {
        &self.identity.user.name
    }
}
