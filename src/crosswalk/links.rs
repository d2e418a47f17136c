//! All recorded links at once, for profiling occupations.

use super::{PersonnelCategory, Service};
use crate::Result;
use crate::base::database::Database;
use crate::base::onet_code::OnetCode;

/// One of a crosswalk row's occupations.
pub struct Link {
    pub service: Option<Service>,
    pub personnel_category: PersonnelCategory,
    pub military_code: String,
    pub military_title: String,
    pub active: bool,
    pub onet_code: OnetCode,
}

pub fn all(db: &Database) -> Result<Vec<Link>> {
    let sql = "SELECT service, personnel_category, military_code, military_title, active, onet_code
        FROM crosswalk JOIN crosswalk_links USING (row_id) ORDER BY 1, 2, 3, 4, 5, 6";
    db.rows(sql, [], |row| {
        let (service, personnel_category, military_code, military_title, active, onet_code) =
            row.try_into()?;
        Ok(Link { service, personnel_category, military_code, military_title, active, onet_code })
    })
}
