use pdf_extract::{Object, Stream, dictionary};
use reqwest::Method;
use reqwest::blocking::multipart::{Form, Part};
use serde_json::json;

use super::made::{Pdf, docx, paragraph};
use crate::support::{Client, Home, Response, Server, assert_has, zip_of};

/// Files are read by the real program, since it runs itself as the sandbox.
struct Uploads {
    counselor: Client,
    path: String,
    server: Server,
    _home: Home,
}

impl Uploads {
    fn new() -> Self {
        let home = Home::sample();
        let server = home.serve();
        let counselor = server.with_token(&home.token_for("counselor"));
        let case = counselor.post("/v1/cases", json!({"label": "files"})).json;
        let path = format!("/v1/cases/{}/preview", case["id"].as_str().unwrap());
        Self { counselor, path, server, _home: home }
    }

    fn send(&self, name: &str, bytes: Vec<u8>) -> Response {
        let file = Part::bytes(bytes).file_name(name.to_owned());
        let form = Form::new().text("basis", "rater_attested").part("file", file);
        Response::of(self.counselor.request(Method::POST, &self.path).multipart(form))
    }

    /// Each passage as `page: text`.
    #[track_caller]
    fn read(&self, name: &str, bytes: Vec<u8>) -> Vec<String> {
        let response = self.send(name, bytes);
        let passages = response.json["passages"].as_array().expect(&response.text);
        passages
            .iter()
            .map(|at| format!("{}: {}", at["page"], at["text"].as_str().unwrap()))
            .collect()
    }

    #[track_caller]
    fn refuses(&self, name: &str, bytes: Vec<u8>, cause: &str) {
        let response = self.send(name, bytes);
        assert!(matches!(response.status, 400 | 422), "{}", response.text);
        assert_has(&response.text, cause);
        assert_has(&response.text, "Paste");
    }
}

#[test]
fn reads_a_pdf_by_page_with_its_wrapped_lines_rejoined() {
    let uploads = Uploads::new();
    let wrapped = "DUTIES\nAs the senior mechanic of the company she rebuilt the engines of\nforty trucks. SSN 900-12-3456.";
    let pdf = || Pdf::of(&[wrapped, "", "- Led a team\n- Drove"]);
    let passages = [
        "1: DUTIES",
        "1: As the senior mechanic of the company she rebuilt the engines of forty trucks.",
        "1: SSN [masked].",
        "3: Led a team",
        "3: Drove",
    ];
    assert_eq!(uploads.read("eval.pdf", pdf().bytes()), passages);
    assert_eq!(uploads.read("misnamed.txt", pdf().with_password("").bytes()), passages);
    assert_has(uploads.send("eval.pdf", pdf().bytes()).text, "No text was found on page 2");
}

#[test]
fn a_font_whose_widths_come_in_ranges_leaves_words_whole() {
    let mut pdf = Pdf::of(&[""]);
    let mut add =
        |dictionary, content: &str| pdf.0.add_object(Stream::new(dictionary, content.into()));
    let content = add(dictionary! {}, "BT /F 10 Tf <0044> Tj 7 0 Td <004F> Tj 7 0 Td <0042> Tj ET");
    let letters = "1 begincodespacerange <0000> <FFFF> endcodespacerange 1 beginbfrange <0041> <005A> <0041> endbfrange";
    let letters = add(dictionary! {}, letters);
    let glyphs = pdf.0.add_object(dictionary! {
        "CIDSystemInfo" => dictionary! {}, "FontDescriptor" => dictionary! {},
        "DW" => 300, "W" => [0x41, 0x5a, 700].map(Object::from).to_vec(),
    });
    let font = dictionary! {
        "Subtype" => "Type0", "BaseFont" => "Sans", "Encoding" => "Identity-H",
        "ToUnicode" => letters, "DescendantFonts" => vec![glyphs.into()],
    };
    pdf.draw(content, dictionary! {"Font" => dictionary! {"F" => font}});
    assert_eq!(Uploads::new().read("printed.pdf", pdf.bytes()), ["1: DOB"]);
}

#[test]
fn reads_what_was_typed_into_a_form_and_not_the_form() {
    let uploads = Uploads::new();
    let form = || Pdf::of(&["PART I. Describe how the soldier leads", "PART II"]);
    let fields = [
        ("form1[0].RatedDOB[0]", "19900412"),
        ("SSN_3", "3456"),
        ("Duties", "o led a team\ro drove"),
    ];
    let filled = form().with_fields(&fields).bytes();
    assert_eq!(
        uploads.send("a.pdf", filled.clone()).json["text"],
        "[masked]\n\n[masked]\n\no led a team\no drove"
    );
    assert_eq!(uploads.read("a.pdf", filled), ["2: led a team", "2: drove"]);

    let data = "<HomeAddress>The Old Mill</HomeAddress><Box>1</Box><Duties><body><p>Cut &amp; welded</p><p>Drove</p></body></Duties>";
    assert_eq!(
        uploads.read("a.pdf", form().with_xfa(data).bytes()),
        ["1: Cut & welded", "1: Drove"]
    );

    uploads.refuses("a.pdf", form().with_fields(&[("Duties", "")]).bytes(), "blank");
    uploads.refuses("a.pdf", form().with_xfa("<Box>0</Box>").bytes(), "blank");
}

#[test]
fn reads_a_word_file_as_it_prints() {
    let row = |cells: [&str; 2]| {
        format!(
            "<w:tr>{}</w:tr>",
            cells.map(|cell| format!("<w:tc>{}</w:tc>", paragraph(cell))).concat()
        )
    };
    let body = [
        "<w:p><w:r><w:t>Cut &amp; wel</w:t></w:r><w:del><w:r><w:delText>XX</w:delText></w:r></w:del><w:r><w:t>ded</w:t></w:r></w:p>",
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent><w:r><w:t>Click here</w:t></w:r></w:sdtContent></w:sdt>",
        "<w:p><w:r><w:br w:type=\"page\"/><w:lastRenderedPageBreak/></w:r></w:p>",
        &format!(
            "<w:tbl>{}{}</w:tbl>",
            row(["Rank", "Date of birth"]),
            row(["SGT", "12 Apr 1990"])
        ),
    ];
    let passages = Uploads::new().read("resume.docx", docx(&body.concat()));
    assert_eq!(passages, ["1: Cut & welded", "2: Rank", "2: Date of birth", "2: SGT"]);
}

#[test]
fn reads_text_in_the_encodings_that_windows_saves() {
    let uploads = Uploads::new();
    let utf16 = "\u{feff}Ran the café.\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, b"Ran the caf\xe9.\r\n".to_vec(), "\u{feff}Ran the café.".into()] {
        assert_eq!(uploads.read("notes.txt", bytes), ["1: Ran the café."]);
    }
}

#[test]
fn refuses_what_it_cannot_read_and_goes_on_serving() {
    let uploads = Uploads::new();
    let pdf = || Pdf::of(&["Drove trucks."]);
    uploads.refuses("scan.pdf", Pdf::of(&[""]).bytes(), "scan");
    uploads.refuses("locked.pdf", pdf().with_password("secret").bytes(), "encrypted");
    uploads.refuses("cut.pdf", pdf().bytes()[..90].to_vec(), "damaged");
    uploads.refuses("page.pdf", b"<html>Log in</html>".to_vec(), "not what its name says");
    uploads.refuses("old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1".to_vec(), "old DOC format");
    uploads.refuses("photo.jpg", b"\xff\xd8\xff\xe0".to_vec(), "picture");
    uploads.refuses("cut.docx", docx(&paragraph("Drove"))[..60].to_vec(), "damaged");
    uploads.refuses("book.xlsx", zip_of([("xl/workbook.xml", "")]), "not a Word file");
    uploads.refuses("bomb.docx", docx(&" ".repeat(65 << 20)), "unpacks to more than");
    assert_eq!(uploads.server.get("/health").status, 200);
}

#[test]
fn a_pdf_that_draws_itself_forever_ends_only_its_own_process() {
    let mut pdf = Pdf::of(&["Drove trucks."]);
    let figure = pdf.0.new_object_id();
    let stream = Stream::new(dictionary! {"Subtype" => "Form"}, b"/X Do".to_vec());
    pdf.0.objects.insert(figure, Object::Stream(stream));
    pdf.draw(figure, dictionary! {"XObject" => dictionary! {"X" => figure}});

    let uploads = Uploads::new();
    uploads.refuses("loop.pdf", pdf.bytes(), "stopped");
    assert_eq!(uploads.server.get("/health").status, 200);
}
