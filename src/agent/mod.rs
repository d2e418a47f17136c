//! The assistant: a bounded loop between a language model and the tools, whose answer is checked before it is shown.
