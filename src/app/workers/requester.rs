//! Whom a piece of work is for, which decides whose share it takes.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use crate::records::{Actor, Caller};

/// Each party gets an equal share.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Party {
    /// All of a person's sessions and tokens.
    Person(Arc<str>),
    /// All the case tokens that a person issued, so that a busy agent slows none of that person's pages.
    AgentsOf(Arc<str>),
    /// Those without a login at one address. Behind a proxy there is none to tell them apart by.
    Anonymous(Option<IpAddr>),
}

#[derive(Debug, Clone)]
pub struct Requester {
    pub party: Party,
    /// A party's requests to one route queue behind each other, and not before its other requests.
    pub route: Arc<str>,
    pub is_upload: bool,
}

impl Party {
    pub fn of(caller: &Caller, address: Option<IpAddr>) -> Self {
        match caller.name() {
            Some(name) if caller.actor() == Actor::CaseToken => Self::AgentsOf(name.into()),
            Some(name) => Self::Person(name.into()),
            None => Self::Anonymous(address.map(network)),
        }
    }

    pub fn is_anonymous(&self) -> bool {
        matches!(self, Self::Anonymous(_))
    }
}

impl From<Party> for Requester {
    fn from(party: Party) -> Self {
        Self { party, route: Arc::default(), is_upload: false }
    }
}

/// One IPv6 host can send from any address of its /64.
fn network(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}
