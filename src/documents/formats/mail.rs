//! An e-mail's sender, subject and text.

use mail_parser::{MessageParser, MimeHeaders, PartType};

use super::{Flow, html, plain};
use crate::{Error, Result};

pub fn read(bytes: &[u8], flow: &mut Flow) -> Result<()> {
    let mail = MessageParser::default()
        .parse(bytes)
        .ok_or_else(|| Error::invalid("The e-mail is damaged."))?;
    let people = mail.from().into_iter().flat_map(|people| people.iter());
    let senders =
        people.filter_map(|sender| sender.name()).map(|name| format!("Sender's name: {name}"));
    for line in senders.chain(mail.subject().map(|subject| format!("Subject: {subject}"))) {
        flow.push(&line);
        flow.start_section();
    }
    for part in mail.html_bodies() {
        match &part.body {
            PartType::Html(page) => html::read(page, flow),
            PartType::Text(text) => {
                let unquoted: Vec<&str> =
                    text.lines().map(|line| line.trim_start_matches('>')).collect();
                plain::read(&unquoted.join("\n"), flow);
            }
            _ => flow.pictures += 1,
        }
        flow.start_section();
    }
    // A file's name may hold a person's, and notes are not masked.
    let attached =
        mail.attachments().filter(|part| part.attachment_name().is_some() || part.is_message());
    if let count @ 1.. = attached.count() {
        flow.notes.push(format!("The e-mail's attachments ({count}) were not read. Save each, and add it as a file of its own."));
    }
    Ok(())
}
