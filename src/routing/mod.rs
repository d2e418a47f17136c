//! Deciding, with no language model, which tool answers a question.
