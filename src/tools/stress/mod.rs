//! Finds, shrinks and explains an input on which a program disagrees.
