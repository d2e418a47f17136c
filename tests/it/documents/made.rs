//! PDF and Word files, made for the tests.

use pdf_extract::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use crate::support::zip_of;

pub struct Pdf(pub Document);

impl Pdf {
    /// Each page's lines are printed one under the other.
    pub fn of(pages: &[&str]) -> Self {
        let mut pdf = Document::with_version("1.5");
        let tree = pdf.new_object_id();
        let font = dictionary! {"Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica"};
        let page = |text: &&str| {
            let lines: String = text.lines().map(|line| format!("({line}) Tj 0 -13 Td ")).collect();
            let content = format!("BT /F1 11 Tf 72 720 Td {lines} ET").into_bytes();
            let content = pdf.add_object(Stream::new(Dictionary::new(), content));
            pdf.add_object(dictionary! {"Type" => "Page", "Parent" => tree, "Contents" => content})
                .into()
        };
        let kids: Vec<Object> = pages.iter().map(page).collect();
        let tree_node = dictionary! {
            "Type" => "Pages",
            "Count" => kids.len() as i64,
            "Kids" => kids,
            "MediaBox" => [0, 0, 612, 792].map(Object::from).to_vec(),
            "Resources" => dictionary! {"Font" => dictionary! {"F1" => font}},
        };
        pdf.objects.insert(tree, tree_node.into());
        let catalog = pdf.add_object(dictionary! {"Type" => "Catalog", "Pages" => tree});
        pdf.trailer.set("Root", catalog);
        pdf.trailer.set("ID", vec![Object::string_literal("made for a test"); 2]);
        Self(pdf)
    }

    /// Text fields, by name and value, on the last page.
    pub fn with_fields(mut self, fields: &[(&str, &str)]) -> Self {
        let field = |&(name, value): &(&str, &str)| {
            let (name, value) = (Object::string_literal(name), Object::string_literal(value));
            self.0.add_object(dictionary! {"FT" => "Tx", "T" => name, "V" => value}).into()
        };
        let fields: Vec<Object> = fields.iter().map(field).collect();
        let page = self.0.page_iter().last().unwrap();
        self.0.get_dictionary_mut(page).unwrap().set("Annots", fields.clone());
        self.with_form(dictionary! {"Fields" => fields})
    }

    pub fn with_xfa(mut self, data: &str) -> Self {
        let xml = format!("<xfa:datasets><xfa:data><form>{data}</form></xfa:data></xfa:datasets>");
        let packet = self.0.add_object(Stream::new(Dictionary::new(), xml.into_bytes()));
        self.with_form(
            dictionary! {"XFA" => vec![Object::string_literal("datasets"), packet.into()]},
        )
    }

    /// With an empty password, the file opens for anyone but may not be edited.
    pub fn with_password(mut self, user_password: &str) -> Self {
        let version = pdf_extract::EncryptionVersion::V2 {
            document: &self.0,
            owner_password: "owner",
            user_password,
            key_length: 128,
            permissions: pdf_extract::Permissions::PRINTABLE,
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

pub fn docx(body: &str) -> Vec<u8> {
    zip_of([("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>"))])
}

pub fn paragraph(text: &str) -> String {
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}
