//! Polygon packages.

pub const CHECKER: &str = include_str!("check.cpp");
