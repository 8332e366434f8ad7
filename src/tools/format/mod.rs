//! Lays a rule file out in the one style.
