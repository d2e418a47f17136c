//! `lookup --file`.

use dutyref::base::table::Sheet;

use crate::support::{Home, assert_has};

const ROSTER: &str =
    "Id;Branch;MOS;Year\n=1+1;Army;91B10;1995\n2;USMC;331;\n3;;0840;\n4;Legion;68W;\n5;;;\n";

/// The columns with these headers, in each row of a file.
fn columns<const N: usize>(path: &std::path::Path, headers: [&str; N]) -> Vec<[String; N]> {
    let sheets = Sheet::read("mapped", &std::fs::read(path).unwrap()).unwrap();
    let table = sheets[0].table(&headers).unwrap();
    let columns = table.columns(headers).unwrap();
    table
        .rows()
        .flatten()
        .map(|row| columns.map(|column| row.value(column).unwrap_or_default().into()))
        .collect()
}

#[test]
fn each_row_gets_its_mappings_and_a_doubtful_one_gets_none() {
    let home = Home::sample();
    home.ok(&["lookup", "--file", &home.write("roster.csv", ROSTER)]);
    let expected = [
        ["'=1+1", "matched", "29-2043.00"],
        ["2", "military_only", "55-3016.00"],
        ["3", "ambiguous", ""],
        ["4", "invalid", ""],
        ["5", "no_code", ""],
    ];
    assert_eq!(
        columns(&home.path().join("roster-mapped.csv"), ["Id", "outcome", "onet_codes"]),
        expected
    );
}

#[test]
fn a_workbook_is_written_as_text_and_read_again() {
    let home = Home::sample();
    home.ok(&["lookup", "--file", &home.write("roster.csv", ROSTER), "--output", "roster.xlsx"]);
    home.ok(&["lookup", "--file", "roster.xlsx"]);
    let cells = columns(&home.path().join("roster-mapped.xlsx"), ["Id", "MOS"]);
    assert_eq!((cells[0][0].as_str(), cells[2][1].as_str()), ("=1+1", "0840"));
}

#[test]
fn old_line_ends_and_a_spreadsheets_decimal_points_change_nothing() {
    let home = Home::sample();
    let mapped = home.ok(&[
        "lookup",
        "--file",
        &home.write("old.csv", "MOS,Year\r91B10,1995.0\r88M,\r"),
        "--output",
        "-",
    ]);
    assert_has(&mapped, "29-2043.00");
    assert_has(&mapped, "53-3032.00");
}

#[test]
fn no_file_is_overwritten() {
    let home = Home::sample();
    let roster = home.write("roster.csv", ROSTER);
    assert_has(home.fails(&["lookup", "--file", &roster, "--output", &roster]), "exists");
    assert_eq!(std::fs::read_to_string(roster).unwrap(), ROSTER);
}

#[test]
fn the_codes_may_be_a_bare_list_or_under_any_header() {
    let home = Home::sample();
    let (bare, odd) = (home.write("bare.txt", "0840\n"), home.write("odd.csv", "Id,Job\n1,68W\n"));
    assert_has(
        home.ok(&["lookup", "--file", &bare, "--service", "navy", "--output", "-"]),
        "19-1021.00",
    );
    assert_has(home.fails(&["lookup", "--file", &odd]), "--column");
    assert_has(
        home.ok(&["lookup", "--file", &odd, "--column", "job", "--output", "-"]),
        "Paramedics",
    );
}

#[test]
fn a_stray_cell_in_the_far_corner_of_a_workbook_adds_one_line() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(1, 1, ["code", "88M"]).unwrap().write(1_048_575, 16_383, "x").unwrap();
    let lines = Sheet::read("stray", &workbook.save_to_buffer().unwrap()).unwrap().remove(0).lines;
    let starts: Vec<_> = lines.iter().map(|line| (line.number, &line.cells[0])).collect();
    assert_eq!(starts, [(2, "code"), (3, "88M"), (1_048_576, "")]);
}
