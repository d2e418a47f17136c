use dutyref::base::text::tidy;
use dutyref::documents::{self, MASK, Masked, Names, Private};
use proptest::prelude::*;

use super::splitting::read;
use crate::support::{assert_has, seeded};

fn mask(text: &str) -> String {
    read(text).unwrap().text
}

/// In each line, what stands between « and » must be masked, and nothing else.
#[track_caller]
fn assert_masks(lines: &[&str]) {
    let wrong = lines.iter().filter_map(|line| {
        let parts = line.split(['«', '»']).enumerate();
        let wanted: String = parts.map(|(n, part)| if n % 2 == 0 { part } else { MASK }).collect();
        let masked = mask(&line.replace(['«', '»'], ""));
        (tidy(&masked) != tidy(&documents::fold(&wanted)))
            .then(|| format!("{line:?} became {masked:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn masks_identity_numbers_however_they_are_typed() {
    assert_masks(&[
        "SSN «900-12-3456», «900 12 3456», «900123456», «900.12.3456» and «900–12–3456».",
        "«900-12-3456» «900-12-3457» «900\u{a0}12\u{a0}3458»",
        "file_«900-12-3456»_final and SSN«900123456»",
        "«XXX-XX-3456» or «***-**-3456», broken as «900-12-\n3456»",
        "Last four: «3456». Last 4 of his SSN is «3456». SSN ending in «3456».",
        "SSN (last 4): «3456»",
        "Serial No. «900-12-3456». Army serial number: «900123456»",
        "3. SOCIAL SECURITY NUMBER\n«900 | 12 | 3456»",
        "DoD ID: «1234567890», EDIPI «1234 567 890», «DOE.JANE.»«1234567890»",
    ]);
    assert_eq!(mask("900-\u{200b}12-3456"), MASK);
}

#[test]
fn masks_birth_dates() {
    assert_masks(&[
        "DOB: «04/12/1990». Enlisted 06/01/2009.",
        "D.O.B. «12 APR 90», date of birth is «April 12th, 1990», Birthdate - «1990-04-12»",
        "5. DATE OF BIRTH (YYYYMMDD) «19900412»",
        "Born in Ohio on «12 April 1990», he enlisted on 1 June 2009.",
        "She was born in «1990».",
    ]);
}

#[test]
fn masks_ways_to_reach_a_person() {
    assert_masks(&[
        "«(202) 555-0143», «202-555-0143», «202.555.0143», «+1 202 555 0143», «2025550143»",
        "Call me at «555-0143» or DSN «312-555-0143», abroad «+49 631 555 0143».",
        "Write to «jane.q.doe12.mil@example.org».",
        "Lives at «12 Elm Street, Apt 4B», Sampleton, TX «70001». Drove trucks.",
        "«4400 N. Old Mill Rd.»\nSampleton, North Carolina «20001-1234»",
        "mail goes to «77 birch hollow drive», sampleton, tx «70001» for now",
        "«P.O. Box 12», Sampleton, OH «40001» or «PSC 2 Box 1234», APO AE «09001»",
        "«1450 N 400 W», Provo, UT «84604»\n«9 Via del Sol»\nSan Marcos, CA «92069»",
        "Page 1 of 2, mail only\nHome, «402 W 1700 S», Ogden, UT",
        "Mail to «63 Peña Street»",
        "Address: «Flat 2, The Old Mill». Drove trucks.",
    ]);
}

#[test]
fn masks_how_service_ended() {
    assert_masks(&[
        "24. CHARACTER OF SERVICE (Include upgrades)\n«UNDER HONORABLE CONDITIONS (GENERAL)»",
        "Character of service: «Honorable». Separation code: «MBK». Reentry code: «1».",
        "26. SEPARATION CODE «JKQ» 27. REENTRY CODE «RE-3»",
        "SPD «JFF», RE code «3C», «RE-4»",
        "28. NARRATIVE REASON FOR SEPARATION\n«MISCONDUCT, (SERIOUS OFFENSE)»",
        "He got an «other than honorable» discharge. She was «honorably» discharged in 2019.",
    ]);
}

#[test]
fn masks_a_printed_row_of_values_under_a_row_of_labels() {
    assert_masks(&[
        "4a. GRADE 4b. PAY GRADE 5. DATE OF BIRTH (YYYYMMDD) 6. RESERVE OBLIGATION\nSGT E05 «19900412» 20230601",
        "23. TYPE OF SEPARATION 24. CHARACTER OF SERVICE\n«DISCHARGE Honorable»",
        "25. SEPARATION AUTHORITY 26. SEPARATION CODE 27. REENTRY CODE\n«AR 635-200, CHAP 14 JKQ 3»",
    ]);
}

#[test]
fn keeps_stock_numbers_service_dates_and_counts() {
    assert_masks(&[
        "Ordered NSN 2320-01-107-7155, 2320 01 107 7155, 2320011077155 and NIIN 011077155.",
        "12a. DATE ENTERED AD THIS PERIOD 2009 06 01 b. SEPARATION DATE 20150531",
        "Served 2009-2015, from 06/01/2009 to 31 May 2015, rated 20140601-20150531.",
        "Drove 20,000 miles; moved 500-1000 tons worth $125000000; O*NET 53-3032.00",
        "Led 12 Soldiers on road marches, ran 40 road tests and paved 3 main supply road segments.",
        "Replaced 14 hard drive units per TM 9-2320-280-10 and AR 600-8-19 in the last 4 years.",
        "Airborne since 2012; assigned IP addresses; gave general support; earned honorable mention.",
        "Supervised 12 Military Police Road Patrols. A born leader, promoted in 2016.",
        "Clerked at 14 Special Court-Martial hearings and ran 3 Blood Drive events.",
    ]);
}

#[test]
fn folds_look_alike_characters_first() {
    assert_masks(&[
        "Date\u{a0}of\u{a0}birth: «07\u{2011}22\u{2011}1991»",
        "SSN «900-\u{ad}\u{2010}12-\u{ad}\u{2010}3456»",
    ]);
}

#[test]
fn masks_a_tables_column_by_its_heading() {
    for separator in [",", ", ", ";", "\t", " | "] {
        let rows = [
            "Name,Date of rank,Date of birth",
            "Indra Halloway,06/01/2015,03/14/1988",
            "Tom Cook,02/01/2016,11/02/1990",
        ];
        let text = mask(&rows.join("\n").replace(',', separator));
        assert!(
            text.ends_with("[masked]\n06/01/2015\n[masked]\n[masked]\n02/01/2016\n[masked]"),
            "{text}"
        );
    }
}

#[test]
fn masks_claims_lost_time_and_severance_pay() {
    assert_masks(&[
        "VA claim number: «C 28 417 356». Claim # «31-660-284»",
        "SERVICE IN KUWAIT//«DISABILITY SEVERANCE PAY -- $48,310.20»//NOTHING FOLLOWS",
        "In reply refer to «39-482-117», file no. «39 482 118».",
        "Time lost: «20150301-20150412»",
    ]);
}

#[test]
fn masks_names_after_a_rank_in_a_name_box_and_in_a_heading() {
    assert_masks(&[
        "Staff Sergeant «Indra M. Halloway» led the shop. «Halloway» drove. SGT «Cook» and HM2 «Okafor-Lind» helped.",
        "«Indra Halloway»\nDrove trucks.\nSincerely,\n«Teo Marsh»",
        "Name: «Cook, Tom»\n«Cook» repaired ovens.\nLine Cook at Fort Hood.\nCook meals for 800.",
        "Culinary Specialist, Fort Hood. Briefed the Sergeant Major and the Commanding General.",
        "Professional Summary\nUnit name: Bravo Company",
    ]);
}

#[test]
fn markdown_hides_no_name_or_label() {
    assert_eq!(
        mask("# Indra Halloway\n**Date of birth:** 4/12/90"),
        "[masked]\nDate of birth: [masked]"
    );
}

#[test]
fn names_are_found_again_without_being_kept() {
    let mut names = Names::from_bytes("salt", &[]);
    documents::from_text("Name: Peña, Indra", &mut names).unwrap();
    let names = Names::from_bytes("salt", &names.to_bytes());
    assert_eq!(
        Masked::of_names("PENA_214.pdf, from indra", &names).text,
        "[masked]_214.pdf, from [masked]"
    );
    assert_eq!(names.to_bytes().len(), 8);
}

#[test]
fn counts_what_it_masked() {
    let document = read("SSN 900-12-3456, 900-12-3457, DOB 1/2/90").unwrap();
    let counts: Vec<_> = document.masked.into_iter().collect();
    assert_eq!(counts, [(Private::SocialSecurityNumber, 2), (Private::BirthDate, 1)]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_number_survives_its_surroundings(
        before in "(\\PC{0,30}[ \n(:])?",
        joint in "[- .–]",
        after in "([ \n,.)]\\PC{0,30})?",
    ) {
        let masked = mask(&format!("{before}987{joint}65{joint}4321{after}"));
        assert_has(&masked, MASK);
        prop_assert!(!masked.contains("4321"), "{masked}");
    }
}
