//! The zip file in which Word and OpenDocument keep their parts.

use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;
use zip::result::ZipError;

use crate::base::text;
use crate::{Error, Result};

const MAX_UNPACKED_BYTES: u64 = 64 << 20;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    unpacked: u64,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        Ok(Self { archive: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, unpacked: 0 })
    }

    /// The names of the parts that start so, in order.
    pub fn names(&self, start: &str) -> Vec<String> {
        let names = self.archive.file_names().flatten().filter(|name| name.starts_with(start));
        let mut names: Vec<String> = names.map(String::from).collect();
        names.sort();
        names
    }

    pub fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        let part = match self.archive.by_name(name) {
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                return Err(Error::invalid("The file is encrypted."));
            }
            part => part.map_err(damaged)?,
        };
        let mut bytes = Vec::new();
        part.take(MAX_UNPACKED_BYTES + 1).read_to_end(&mut bytes).map_err(damaged)?;
        self.unpacked += bytes.len() as u64;
        if self.unpacked > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 20;
            return Err(Error::Invalid(format!("The file unpacks to more than {limit} MB.")));
        }
        Ok(Some(bytes))
    }

    /// Gives `read` the root of an XML part, if there is such a part.
    pub fn xml(
        &mut self,
        name: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<()>,
    ) -> Result<()> {
        let Some(bytes) = self.bytes(name)? else { return Ok(()) };
        read(self, Document::parse(&text::decode(&bytes)).map_err(damaged)?.root_element())
    }
}

/// An attribute's value, whatever its namespace.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

pub fn child<'a, 'x>(node: Node<'a, 'x>, name: &str) -> Option<Node<'a, 'x>> {
    node.children().find(|child| child.tag_name().name() == name)
}

fn damaged(_: impl std::error::Error) -> Error {
    Error::invalid("The file is damaged.")
}
