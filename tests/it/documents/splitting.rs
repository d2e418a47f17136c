use dutyref::Error;
use dutyref::base::text::tidy;
use dutyref::documents::{self, MAX_TEXT_BYTES};
use proptest::prelude::*;

use crate::support::seeded;

pub fn read(text: &str) -> dutyref::Result<documents::MaskedDocument> {
    documents::from_text(text, &mut documents::Names::default())
}

/// The text must split into just the parts that stand between « and ».
#[track_caller]
fn assert_splits(marked: &str) {
    let text = documents::paragraphs(&marked.replace(['«', '»'], "")).unwrap();
    let passages: Vec<&str> = documents::split(&text).into_iter().map(|at| &text[at]).collect();
    assert_eq!(passages, marked.split(['«', '»']).skip(1).step_by(2).map(tidy).collect::<Vec<_>>());
}

#[test]
fn splits_sentences_but_not_at_shortened_words() {
    assert_splits("«Sgt. Doe joined the U.S. Army at Ft. Hood.» «Did she weld?» «No.»");
    assert_splits(
        "«Checked approx. 40 lifts vs. max. load, worth $1.5M.» «Moved to the U.S.» «He drove.»",
    );
    assert_splits("«drove trucks.» «fixed radios.»");
}

#[test]
fn splits_bullets_and_leaves_their_marks_out() {
    assert_splits(
        "- «Drove trucks»\n• «Fixed radios» • «Led a team»\no «trained ten clerks»\n2) «Cooked»",
    );
    assert_splits("o «trained ten clerks» o «managed the arms room»");
    assert_splits("«drove the fuel truck for the whole second deployment»\n«fixed radios»");
}

#[test]
fn a_deed_stays_with_its_result() {
    assert_splits("o «led nine mechanics; rebuilt 14 engines--saved the unit $2M»");
}

#[test]
fn a_long_bullet_is_cut_between_clauses_and_leaves_no_scrap() {
    let clause = ["rebuilt engines"; 9].join(", ");
    assert_splits(&format!("- «{clause}; {clause}»; «{clause}--saved $2M»"));
    assert_splits(&format!("- «{clause}»; «{clause}, and then some more of them; promote now»"));
}

#[test]
fn keeps_a_wrapped_sentence_whole() {
    assert_splits(
        "«During both of his tours with the battalion he never\noperated a crane.» «He drove.»",
    );
    assert_splits("- «Rebuilt engines for\n  Bravo Company»\n- «Drove»");
}

#[test]
fn a_checklists_answer_stays_with_its_question() {
    let rows = "Task\tYes\tNo\nOperated cranes\t\tX\nFixed radios\tX\t\n\nWelded pipes      No\nDrove trucks? ☐ Yes ☒ No";
    let text = documents::paragraphs(rows).unwrap();
    assert!(
        text.ends_with(
            "Operated cranes: No\nFixed radios: Yes\nWelded pipes: No\nDrove trucks: No"
        ),
        "{text}"
    );
}

#[test]
fn passages_keep_their_page() {
    let document = read("Drove trucks.\r\nFixed radios.\x0cLed a team.").unwrap();
    let pages: Vec<_> =
        document.passages.iter().map(|at| (at.page, &document.text[at.range.clone()])).collect();
    assert_eq!(pages, [(1, "Drove trucks."), (1, "Fixed radios."), (2, "Led a team.")]);
}

#[test]
fn refuses_no_text_and_too_much() {
    assert!(matches!(read(" \n- \n"), Err(Error::Invalid(_))));
    for text in [
        "a".repeat(MAX_TEXT_BYTES + 1),
        "Drove.\n".repeat(10_001),
        "a  ".repeat(60_001),
        "\x0c".repeat(10_001) + "a",
    ] {
        assert!(matches!(read(&text), Err(Error::TooLarge(_))));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn passages_are_ordered_slices_that_lose_no_word(
        text in "(weld|Weld|[ \n\t.;,•é-]|--| o |\r\n|\x0c|DOB|born |Address: |[0-9]{1,9}|\\PC){0,200}",
    ) {
        let Ok(document) = read(&text) else { return Ok(()) };
        let quotes: Vec<&str> =
            document.passages.iter().map(|at| &document.text[at.range.clone()]).collect();
        prop_assert!(document.passages.is_sorted_by(|a, b| a.range.end <= b.range.start));
        prop_assert!(quotes.iter().all(|quote| !quote.is_empty() && *quote == quote.trim()));
        prop_assert_eq!(quotes.concat().matches("eld").count(), document.text.matches("eld").count());
    }
}
