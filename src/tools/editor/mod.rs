//! Answers an editor's questions about a rule file.
