//! What counselors do with a case: it joins the records to the release.
