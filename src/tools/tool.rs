//! What a tool declares, and the one path by which it is run.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::arguments::{self, Checked};
use crate::Result;
use crate::app::Context;
use crate::app::workers::Cost;
use crate::base::note::Note;
use crate::base::reply::Reply;
use crate::records::Access;
use crate::release::sample;

pub trait Tool {
    const NAME: &str;
    /// Its first line says when to choose this tool over the others, since some clients keep only that line.
    const DESCRIPTION: &str;
    const COST: Cost;
    const ACCESS: Access = Access::Public;
    const READ_ONLY: bool = true;
    const COMMAND: Option<Command> = None;

    /// Flat. Each field's comment becomes its help, and its `schemars` bounds are enforced.
    type Arguments: DeserializeOwned + JsonSchema;
    type Item: Serialize + JsonSchema;
    type Extra: Serialize + JsonSchema;

    fn answer(context: &Context, arguments: Self::Arguments) -> Result<ReplyOf<Self>>;
}

/// A tool as a command: one argument stands after its name, and the others become options.
#[derive(Debug, Clone, Copy)]
pub struct Command {
    pub name: &'static str,
    pub positional: &'static str,
    /// One line of help.
    pub about: &'static str,
}

pub type ReplyOf<T> = Reply<<T as Tool>::Item, <T as Tool>::Extra>;

/// Runs a tool as for any client: the caller needs its access, and the arguments must be within its bounds.
pub fn call<T: Tool<Arguments: Serialize>>(
    context: &Context,
    arguments: T::Arguments,
) -> Result<ReplyOf<T>> {
    run_sent::<T>(context, serde_json::to_value(arguments)?)
}

/// A tool's answer, within its bounds, as part of another's. It leaves no entry of its own in the audit log.
pub(super) fn consult<T: Tool<Arguments: Serialize>>(
    context: &Context,
    arguments: T::Arguments,
) -> Result<ReplyOf<T>> {
    let checked = super::find(T::NAME)?.admit(context, serde_json::to_value(arguments)?)?;
    T::answer(context, checked.read()?)
}

pub(super) fn record_use<T: Tool>(context: &Context) -> Result<()> {
    context.records().audit_tool(&context.caller, T::NAME, &context.release.id)
}

fn run_sent<T: Tool>(context: &Context, sent: Value) -> Result<ReplyOf<T>> {
    run::<T>(context, super::find(T::NAME)?.admit(context, sent)?)
}

/// Records the use, answers, and names the release in the reply.
fn run<T: Tool>(context: &Context, arguments: Checked) -> Result<ReplyOf<T>> {
    let arguments = arguments.read()?;
    record_use::<T>(context)?;
    let mut reply = T::answer(context, arguments)?;
    reply.release.clone_from(&context.release.id);
    reply.library_revision = context.library.revision;
    if context.release.manifest.sample {
        reply.notes.push(sample::NOTICE.into());
    }
    Ok(reply)
}

/// Any tool's reply. Its JSON holds the notes as programs read them.
pub struct AnyReply {
    pub json: String,
    pub notes: Vec<Note>,
}

impl AnyReply {
    pub fn of(reply: Reply<impl Serialize, impl Serialize>) -> Result<Self> {
        Ok(Self { json: serde_json::to_string(&reply)?, notes: reply.notes })
    }
}

/// A tool with its types erased.
pub struct Entry {
    pub name: &'static str,
    pub description: &'static str,
    cost: Cost,
    pub access: Access,
    pub read_only: bool,
    pub command: Option<Command>,
    /// A flat JSON Schema: no `$ref`, and one type for each argument.
    pub input_schema: Value,
    pub reply_schema: fn(&mut SchemaGenerator) -> Schema,
    /// Calls the tool on this thread, with arguments as a client sent them.
    pub call: fn(&Context, Value) -> Result<AnyReply>,
    run: fn(&Context, Checked) -> Result<String>,
}

impl Entry {
    pub(super) fn of<T: Tool>() -> Self {
        let generator = SchemaSettings::draft2020_12()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator();
        Self {
            name: T::NAME,
            description: T::DESCRIPTION,
            cost: T::COST,
            access: T::ACCESS,
            read_only: T::READ_ONLY,
            command: T::COMMAND,
            input_schema: arguments::flatten(
                generator.into_root_schema_for::<T::Arguments>().as_value(),
            ),
            reply_schema: ReplyOf::<T>::json_schema,
            call: |context, sent| AnyReply::of(run_sent::<T>(context, sent)?),
            run: |context, checked| Ok(serde_json::to_string(&run::<T>(context, checked)?)?),
        }
    }

    /// Calls the tool from async code, on the thread that its cost calls for.
    pub async fn dispatch(&'static self, context: Context, sent: Value) -> Result<String> {
        // Before it queues, so that what waits is within its limits.
        let arguments = self.admit(&context, sent)?;
        let cost = match self.cost {
            // Use of a case is audited on the disk before the reply.
            Cost::Instant if context.caller.case().is_some() => Cost::Waiting,
            cost => cost,
        };
        context.run(cost, move |context| (self.run)(context, arguments)).await
    }

    fn admit(&self, context: &Context, sent: Value) -> Result<Checked> {
        context.caller.require(self.access)?;
        arguments::check(&self.input_schema, sent)
    }
}
