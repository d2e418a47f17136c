use dutyref::eval::{Dataset, DatasetFiles, TopicField};

use super::with_corpus;
use crate::support::{Home, assert_has};

const TOPICS: &str = "7\tfix pumps\n8\t\"hot\" work\n";
const QRELS: &str = "7 0 a 2\n7 0 b 0\n8 0 c 1\n";
const READ: &str = r#"7 fix pumps {"a": 2, "b": 0}; 8 "hot" work {"c": 1}"#;
const MARKUP: &str = "<top>\n<num> Number: 007\n<title> Topic: fix\n pumps\n\n\
    <desc> Description:\nSeals &amp; bearings, if flow < 5.\n<narr> Narrative:\nAny pump.\n</top>\n\n\
    <TOP><NUM>8</NUM><TITLE>\"hot\" work</TITLE><DESC>Welding</DESC></TOP>\n";

/// The queries with their grades and then the notes, or else the error.
fn read_with(files: &[(&str, &[u8])], split: Option<&str>, fields: &[TopicField]) -> String {
    let home = Home::empty();
    files.iter().for_each(|(name, contents)| drop(home.write(name, contents)));
    let files = DatasetFiles::find(home.path(), split, None, None);
    match files.and_then(|files| Dataset::read(files, fields)) {
        Ok(Dataset { queries, notes, .. }) => {
            let queries = queries.iter().map(|it| format!("{} {} {:?}", it.id, it.text, it.grades));
            queries.chain(notes).collect::<Vec<_>>().join("; ")
        }
        Err(error) => error.to_string(),
    }
}

fn read(topics: impl AsRef<[u8]>, qrels: impl AsRef<[u8]>) -> String {
    let files = [("topics.txt", topics.as_ref()), ("qrels.txt", qrels.as_ref())];
    read_with(&files, None, &[TopicField::Title])
}

#[test]
fn every_form_of_queries_reads_alike() {
    for topics in [
        TOPICS,
        MARKUP,
        "\"7\"\t\"fix pumps\"\n\"8\"\t\"\"\"hot\"\" work\"\n",
        "{\"_id\": 8, \"text\": \"\\\"hot\\\" work\", \"metadata\": {}}\n\n{\"qid\": \"7\", \"query\": \"fix pumps\"}",
        "Our duties\n\nText;Unit;ID\nfix pumps;A;7\n\"\"\"hot\"\" work\";B;8\n;;\n",
    ] {
        assert_eq!(read(topics, QRELS), READ, "{topics}");
    }
}

#[test]
fn every_form_of_qrels_reads_alike() {
    for qrels in [
        "7\ta\t2\n7\tb\t0\n8\tc\t1",
        "# round 1\n8 Q0  c\t1\n7 Q0 a 2\n7 Q0 b 0\n7 Q0 a 2\n",
        "query-id\tcorpus-id\tscore\n7\ta\t2.0\n7\tb\t0.0\n8\tc\t1E+00\n",
        "relevance,doc_id,query_id\n2,a,7\n0,b,7\n1,c,8\n",
        "topic iteration docno rel\n7 0 a 2\n7 0 b 0\n8 0 c 1\n",
    ] {
        assert_eq!(read(TOPICS, qrels), READ, "{qrels}");
    }
}

#[test]
fn files_saved_on_windows_read_alike() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows(QRELS).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(windows(TOPICS), utf16), READ);
}

#[test]
fn a_topics_fields_can_be_chosen() {
    let files = [("topics", MARKUP.as_bytes()), ("qrels", QRELS.as_bytes())];
    let longer = read_with(&files, None, &[TopicField::Title, TopicField::Description]);
    assert_has(longer, "7 fix pumps Seals & bearings, if flow < 5. {");
    let missing = read_with(&files, None, &[TopicField::Narrative]);
    assert_has(missing, "topics, line 12: the topic has no <narr>");
}

#[test]
fn a_fault_is_named_with_its_file_and_line() {
    for (topics, qrels, fault) in [
        (TOPICS, "7 0 a 2\n\n8 0 c high\n", "qrels.txt, line 3: the grade \"high\" is not a whole"),
        (TOPICS, "7 0 a 2\n8 0 c 0.5\n", "qrels.txt, line 2: the grade \"0.5\""),
        (TOPICS, "7 0 a 2\n8 0 12\n", "qrels.txt, line 2: it has 3 columns"),
        (TOPICS, "7 Q0 a 1 0.5 tag\n", "qrels.txt, line 1: it should be `QUERY DOCUMENT GRADE`"),
        (TOPICS, "7 a 2\n7 a 1\n", "qrels.txt, line 2: query 7 grades a 1 here, and 2 above"),
        (TOPICS, "qid,docid,rel\n7,a b,1\n", "qrels.txt, line 2: the id \"a b\" holds a blank"),
        (TOPICS, "q7 a 1\n", "qrels.txt, line 1: neither query q7 nor any other"),
        (TOPICS, "query-id\tcorpus-id\tscore\n", "qrels.txt: it holds no judgments"),
        ("\n", QRELS, "topics.txt: it holds no queries"),
        ("7\tfix\n8 weld\n", QRELS, "topics.txt, line 2: it should be an id, a tab and a text"),
        ("7\tfix\n7\tweld\n", QRELS, "topics.txt, line 2: the id 7 has another text on line 1"),
        ("7\tfix\n8\t \n", QRELS, "topics.txt, line 2: query 8 has no text"),
        ("id\ttext\n7\t\"fix\n8\tweld\n", QRELS, "topics.txt, line 2: a quote that opens a cell"),
        ("\n{\"_id\": \"7\"}", QRELS, "topics.txt, line 2: missing field `text`"),
        ("\u{1f}\0\0", QRELS, "topics.txt: it is not plain text"),
    ] {
        assert_has(read(topics, qrels), fault);
    }
    assert_has(read(format!("7\t{}", "x".repeat(50_001)), QRELS), "over 50,000 characters");
}

#[test]
fn queries_that_cannot_be_scored_are_noted() {
    let read = read(TOPICS, "7 a 0\n9 a 1\n");
    assert_has(&read, "left out for lack of a text: 1 (the first is 9)");
    assert_has(&read, "score 0 for lack of a relevant document: 1 (the first is 7)");
}

#[test]
fn the_split_picks_the_files() {
    let files: [(&str, &[u8]); 5] = [
        ("topics.dev.tsv", b"1\tin dev"),
        ("topics.test.tsv", b"1\tin test"),
        ("qrels/dev.tsv", b"1 a 1"),
        ("qrels/test.tsv", b"1 b 1"),
        ("qrels/.test.tsv.swp", b""),
    ];
    assert_eq!(read_with(&files, None, &[]), r#"1 in test {"b": 1}"#);
    assert_eq!(read_with(&files, Some("dev"), &[]), r#"1 in dev {"a": 1}"#);
    assert_has(read_with(&files, Some("train"), &[]), "no split train, only qrels");
    assert_has(read_with(&files[..2], None, &[]), "no qrels file");
    assert_has(read_with(&[("qrels.a", b""), ("qrels.b", b"")], None, &[]), "qrels.a, qrels.b");
}

#[test]
fn files_of_any_name_can_be_given() {
    let home = with_corpus();
    home.write("asked.txt", "x\toven");
    home.write("answers.txt", "x bread 1");
    let named = ["eval", "set", "--mode=lexical", "--topics=asked.txt", "--qrels=answers.txt"];
    assert_eq!(super::mean(&home.json(&named), "lexical", "hit@1"), 1.0);
    assert_has(home.fails(&["eval", "asked.txt"]), "asked.txt is not a folder");
}
