//! The official description of a crosswalk row, from the DoD reports.
