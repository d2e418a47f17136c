use dutyref::app::Context;
use dutyref::casework::evidence::{ClaimVectors, Dossier, Judge, deeds};
use dutyref::documents::{self, Basis};

use crate::support::Home;

fn passages_of(text: &str) -> Vec<&str> {
    documents::split(text).into_iter().map(|range| &text[range]).collect()
}

fn judge_of(context: &Context) -> Judge<'_> {
    Judge::new(context.release.indexes().unwrap(), &[], context.embedder().ok())
}

fn supporting<'a>(judge: Judge, duty: &str, text: &'a str) -> Vec<&'a str> {
    let texts = passages_of(text);
    let claims = judge.claims(Basis::SelfReported, &texts, &mut ClaimVectors::default()).unwrap();
    let found = Dossier::new(judge, vec![claims]).supporting(duty).unwrap();
    found.iter().map(|support| texts[support.place.1]).collect()
}

/// The texts that don't go as expected on whether they say that the person welded.
fn misread<'a>(welded: bool, texts: &[&'a str]) -> Vec<&'a str> {
    let claims = |text| deeds(passages_of(text)).concat().to_lowercase().contains("weld");
    texts.iter().copied().filter(|text| claims(text) != welded).collect()
}

#[test]
fn denials_plans_lessons_and_others_work_are_no_deeds() {
    let texts = [
        "He cut pipe but never welded.",
        "Welding wasn’t his job.",
        "Hopes to weld for a shipyard.",
        "Goals:\n- Weld pipe",
        "Sat through a class on welding.",
        "Watched the crew weld the hull.",
        "Her supervisor welded the frames and painted them.",
        "The frames were welded by contractors.",
        "When the frame needed welding, the shop's machinists fixed it.",
        "Was assigned to weld, but never did.",
        "His record lists welding. He says that is a mistake.",
        "Did she weld? She said no.",
        "The shipyard welded the hull.",
        "Welding sounds good to him.",
        "One-day overview on welding",
    ];
    assert_eq!(misread(false, &texts), [""; 0]);
}

#[test]
fn a_negative_or_a_plan_elsewhere_leaves_a_deed_standing() {
    let texts = [
        "Welded 300 joints with no defects.",
        "Never missed a deadline while welding hulls.",
        "Not only cut but welded the plates.",
        "He never painted, but he welded daily.",
        "She welded frames and hopes to teach.",
        "After finishing the course, welded 40 trailers.",
        "Her supervisor wrote that she welded the frames.",
        "Was selected by the commander to weld the gate.",
        "He welded 90 seams. He did not fail one.",
        "Taught a class on welding.",
        "The veteran welded the hull.",
        "Did she weld? Yes, for years.",
    ];
    assert_eq!(misread(true, &texts), [""; 0]);
}

#[test]
fn watching_supports_only_a_duty_to_watch() {
    let context = Home::shared().context();
    let judge = judge_of(&context);
    let text = "Observed patients for reactions to medication.";
    assert_eq!(supporting(judge, "Monitor patients for reactions to medication", text), [text]);
    assert_eq!(supporting(judge, "Give patients medication", text), [""; 0]);
}

#[test]
fn a_disowned_duty_takes_more_than_a_faint_likeness() {
    let context = Home::shared().context();
    let judge = judge_of(&context);
    let found = |text| supporting(judge, "Repair radios", text).len();
    assert_eq!(found("He carried the platoon's radio. Contractors repaired the radios."), 0);
    assert_eq!(found("He repaired the platoon's radios. He wants to repair radios again."), 1);
}

#[test]
fn with_no_model_the_words_must_agree() {
    let context = Home::shared().context();
    let judge = Judge::new(context.release.indexes().unwrap(), &[], None);
    let text = "Drove fuel trucks. Washed trucks. Never drove trucks abroad.";
    assert_eq!(supporting(judge, "Drive trucks", text), ["Drove fuel trucks."]);
    assert_eq!(supporting(judge, "the of and", text), [""; 0]);
}

#[test]
fn a_stored_vector_gives_the_same_score_and_a_stale_one_is_not_used() {
    let context = Home::shared().context();
    let judge = judge_of(&context);
    let read = |text, stored: &[u8]| {
        let mut vectors = ClaimVectors::from_bytes(stored);
        (judge.claims(Basis::RaterAttested, &[text], &mut vectors).unwrap(), vectors)
    };
    let score_and_change = |stored: &[u8]| {
        let (claims, vectors) = read("Drove HEMTTs on supply convoys.", stored);
        let found = Dossier::new(judge, vec![claims]).supporting("Drive cargo trucks").unwrap();
        (found[0].score, vectors.has_changed())
    };
    let [own, other] = ["Drove HEMTTs on supply convoys.", "Baked bread."]
        .map(|text| read(text, &[]).1.to_bytes());
    let (score, _) = score_and_change(&[]);
    assert_eq!(score_and_change(&own), (score, false));
    assert_eq!(score_and_change(&other), (score, true));
    assert_eq!(score_and_change(&own[..99]), (score, true));
}

#[test]
fn finds_and_rejects_most_of_the_labelled_cases() {
    let context = Home::shared().context();
    let judge = judge_of(&context);
    let (mut found, mut rejected) = (Vec::new(), Vec::new());
    for line in include_str!("../../../fixtures/evidence.tsv").lines().skip(1) {
        let [_, duty, other_duty, marked] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let text = marked.replace("\\n", "\n").replace(['«', '»'], "");
        rejected.push(supporting(judge, other_duty, &text).is_empty());
        if let Some(quote) = marked.split(['«', '»']).nth(1) {
            let best = supporting(judge, duty, &text);
            found
                .push(best.iter().take(2).any(|best| best.contains(quote) || quote.contains(best)));
        }
    }
    let share = |all: &[bool]| all.iter().filter(|&&right| right).count() as f32 / all.len() as f32;
    let (found, rejected) = (share(&found), share(&rejected));
    println!("found {found:.3}, rejected {rejected:.3}");
    assert!(found >= 0.9 && rejected >= 0.85);
}
