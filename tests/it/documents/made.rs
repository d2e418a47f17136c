//! PDF and Word files, made for the tests.

use image::GrayImage;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use crate::support::zip_of;

pub struct Pdf(pub Document);

impl Pdf {
    /// Each page's lines are printed one under the other.
    pub fn of(pages: &[&str]) -> Self {
        let page = |text: &&str| {
            (0..).zip(text.lines()).map(|(at, line)| print(72, 700 - 13 * at, line)).collect()
        };
        Self::drawn(&pages.iter().map(page).collect::<Vec<String>>())
    }

    /// From each page's drawing operators. F1 is Helvetica and F2 Courier.
    pub fn drawn(pages: &[String]) -> Self {
        let mut pdf = Document::with_version("1.5");
        let tree = pdf.new_object_id();
        let font = |name| dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => name};
        let page = |content: &String| {
            let content = pdf.add_object(Stream::new(Dictionary::new(), content.clone().into()));
            pdf.add_object(dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => content})
                .into()
        };
        let kids: Vec<Object> = pages.iter().map(page).collect();
        let tree_node = dictionary! {
            "Type" => "Pages",
            "Count" => kids.len() as i64,
            "Kids" => kids,
            "MediaBox" => [0, 0, 612, 792].map(Object::from).to_vec(),
            "Resources" => dictionary! {"Font" => dictionary! {"F1" => font("Helvetica"), "F2" => font("Courier")}},
        };
        pdf.objects.insert(tree, tree_node.into());
        let catalog = pdf.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
        pdf.trailer.set("Root", catalog);
        pdf.trailer.set("ID", vec![Object::string_literal("made for a test"); 2]);
        Self(pdf)
    }

    /// Text fields on the last page: each a name, a value, and the lower left corner of its box.
    pub fn with_fields(mut self, fields: &[(&str, &str, [i32; 2])]) -> Self {
        let field = |&(name, value, corner): &(&str, &str, [i32; 2])| {
            let (name, value) = (Object::string_literal(name), Object::string_literal(value));
            self.annotate(
                corner,
                dictionary! {"Subtype" => "Widget", "FT" => "Tx", "T" => name, "V" => value},
            )
        };
        let fields: Vec<Object> = fields.iter().map(field).collect();
        self.with_form(dictionary! {"Fields" => fields})
    }

    pub fn with_note(mut self, kind: &str, text: &str, corner: [i32; 2]) -> Self {
        self.annotate(
            corner,
            dictionary! {"Subtype" => kind, "Contents" => Object::string_literal(text)},
        );
        self
    }

    /// Makes the first page a picture of another.
    pub fn with_scan(mut self, picture: &GrayImage) -> Self {
        let image = dictionary! {
            "Subtype" => "Image", "ColorSpace" => "DeviceGray", "BitsPerComponent" => 8,
            "Width" => picture.width(), "Height" => picture.height(),
        };
        let image = self.0.add_object(Stream::new(image, picture.to_vec()));
        let content =
            self.0.add_object(Stream::new(Dictionary::new(), b"612 0 0 792 0 0 cm /X Do".to_vec()));
        self.draw(content, dictionary! {"XObject" => dictionary! {"X" => image}});
        self
    }

    fn annotate(&mut self, [x, y]: [i32; 2], mut mark: Dictionary) -> Object {
        mark.set("Rect", [x, y, x + 200, y + 14].map(Object::from).to_vec());
        let (mark, page) =
            (Object::from(self.0.add_object(mark)), self.0.page_iter().last().unwrap());
        let page = self.0.get_dictionary_mut(page).unwrap();
        let mut marks = page.get(b"Annots").and_then(Object::as_array).cloned().unwrap_or_default();
        marks.push(mark.clone());
        page.set("Annots", marks);
        mark
    }

    pub fn with_xfa(mut self, data: &str) -> Self {
        let xml = format!(
            "<xfa:datasets xmlns:xfa='xfa'><xfa:data><form>{data}</form></xfa:data></xfa:datasets>"
        );
        let packet = self.0.add_object(Stream::new(Dictionary::new(), xml.into_bytes()));
        self.with_form(
            dictionary! {"XFA" => vec![Object::string_literal("datasets"), packet.into()]},
        )
    }

    /// With an empty password, the file opens for anyone but may not be edited.
    pub fn with_password(mut self, user_password: &str) -> Self {
        let version = lopdf::EncryptionVersion::V2 {
            document: &self.0,
            owner_password: "owner",
            user_password,
            key_length: 128,
            permissions: lopdf::Permissions::PRINTABLE,
        };
        let state = version.try_into().unwrap();
        self.0.encrypt(&state).unwrap();
        self
    }

    /// Replaces what the first page shows.
    pub fn draw(&mut self, content: ObjectId, resources: Dictionary) {
        let page = self.0.page_iter().next().unwrap();
        let page = self.0.get_dictionary_mut(page).unwrap();
        page.set("Contents", content);
        page.set("Resources", resources);
    }

    pub fn bytes(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.0.save_to(&mut bytes).unwrap();
        bytes
    }

    fn with_form(mut self, form: Dictionary) -> Self {
        self.0.catalog_mut().unwrap().set("AcroForm", form);
        self
    }
}

/// The operators that print a line in Helvetica of 11 points.
pub fn print(x: i32, y: i32, text: &str) -> String {
    print_in("/F1 11", x, y, text)
}

pub fn print_in(font: &str, x: i32, y: i32, text: &str) -> String {
    format!("BT {font} Tf {x} {y} Td ({text}) Tj ET\n")
}

/// An invented soldier's DD-214, in boxes. All its labels are drawn before any value.
pub fn dd214() -> Pdf {
    let rows: [&[(i32, &str, &str)]; 8] = [
        &[
            (40, "1. NAME (Last, First, Middle)", "HALLOWAY, INDRA MAE"),
            (240, "2. DEPARTMENT, COMPONENT AND BRANCH", "ARMY/RA"),
            (430, "3. SOCIAL SECURITY NUMBER", "900 55 1212"),
        ],
        &[
            (40, "4b. PAY GRADE", "E05"),
            (140, "DATE OF RANK", "20150801"),
            (240, "5. DATE OF BIRTH (YYYYMMDD)", "19900412"),
        ],
        &[(40, "7b. HOME OF RECORD AT TIME OF ENTRY", "81 HERON POINT, DAYTON, OH 45402")],
        &[(
            40,
            "11. PRIMARY SPECIALTY",
            "88M20 MOTOR TRANSPORT OPERATOR - 6 YRS 0 MOS//NOTHING FOLLOWS",
        )],
        &[
            (40, "12a. DATE ENTERED AD THIS PERIOD", "2012 06 04"),
            (240, "b. SEPARATION DATE THIS PERIOD", "2018 06 03"),
        ],
        &[(
            40,
            "14. MILITARY EDUCATION",
            "BASIC LEADER COURSE, 4 WEEKS, 2015//HAZMAT COURSE, 2 WEEKS, 2016",
        )],
        &[
            (40, "24. CHARACTER OF SERVICE", "GENERAL"),
            (240, "26. SEPARATION CODE", "JKQ"),
            (430, "27. REENTRY CODE", "3"),
        ],
        &[(40, "29. DATES OF TIME LOST DURING THIS PERIOD", "20170301-20170312")],
    ];
    let (mut labels, mut values) = (String::new(), String::new());
    for (row, y) in rows.into_iter().zip((0..).map(|at| 720 - 34 * at)) {
        for &(x, label, value) in row {
            labels += &format!("0.6 w {} {} {} 34 re S\n", x - 4, y - 24, 580 - x);
            labels += &print_in("/F1 7.5", x, y, label);
            values += &print_in("/F1 11", x, y - 17, value);
        }
    }
    Pdf::drawn(&[labels + &values])
}

pub fn docx(body: &str) -> Vec<u8> {
    zip_of([("word/document.xml", word_part(body))])
}

pub fn word_part(body: &str) -> String {
    format!("<w:document xmlns:w='w' xmlns:r='r'><w:body>{body}</w:body></w:document>")
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}
