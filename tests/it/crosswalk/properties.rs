//! What holds for every row and every input.

use dutyref::crosswalk::{CodeFilter, CodeSystem, Crosswalk, PersonnelCategory, Service};
use dutyref::tools::routing;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{Home, seeded};

/// A row's code system is not stored, so some system must find it.
pub fn assert_every_row_is_found(home: &Home) {
    let context = home.context();
    let (db, crosswalk) = (&context.release.db, Crosswalk::new(&context.release.db, &[]));
    let sql = "SELECT military_code, military_title, service, personnel_category FROM crosswalk";
    let rows: Vec<(String, String, Option<Service>, PersonnelCategory)> =
        db.rows(sql, [], |row| row.try_into()).unwrap();
    assert!(!rows.is_empty());
    let mut likely = CodeSystem::Mos;
    for (code, title, service, category) in rows {
        let finds = |system: &CodeSystem| {
            let filter = CodeFilter {
                service,
                personnel_category: Some(category),
                code_system: Some(*system),
                as_of: None,
            };
            let found = crosswalk.look_up(&code, &filter).unwrap().rows;
            found.iter().any(|row| {
                (&row.military_code, &row.military_title, row.code_system)
                    == (&code, &title, *system)
            })
        };
        let mut systems = std::iter::once(likely).chain(CodeSystem::ALL.iter().copied());
        likely = systems.find(finds).unwrap_or_else(|| panic!("{code} {title} is not found"));
    }
}

#[test]
fn every_row_is_found_by_its_own_code_service_category_and_system() {
    assert_every_row_is_found(Home::shared());
}

#[test]
fn no_input_panics_and_no_row_is_made_up() {
    let context = Home::shared().context();
    let (db, crosswalk) = (&context.release.db, Crosswalk::new(&context.release.db, &[]));
    let piece = "11B|0311|HM|3P0X1|MOS|GS|YRS|whiskey|sixty|navy|did he|in '9|1995|[0-9A-Z]{1,5}|[-/(),.;&'’ ]{1,2}|[ßİéŉ６٣–]|\\PC";
    let inputs = proptest::collection::vec(piece, 0..10).prop_map(|pieces| pieces.concat());
    let checked = TestRunner::new(seeded(1_500)).run(&inputs, |typed| {
        for row in crosswalk.look_up(&typed, &CodeFilter::default()).unwrap().rows {
            let sql = "SELECT 1 FROM crosswalk WHERE military_code = ? AND military_title = ?";
            prop_assert!(
                db.row(sql, [&row.military_code, &row.military_title], |_| Ok(()))
                    .unwrap()
                    .is_some()
            );
        }
        crosswalk.completions(&typed, &CodeFilter::default(), 5).unwrap();
        routing::decide(&typed, db, crosswalk).unwrap();
        Ok(())
    });
    checked.unwrap();
}
