//! The JSON Schema organisation's test suite. `JSON_SCHEMA_SUITE` names its `tests/draft2020-12` folder.
#![cfg(not(target_arch = "wasm32"))]

mod support;

use std::collections::BTreeMap;
use std::io::Write;

use serde_json::Value;
use webmcp_wasm_schema::Checker;

const RIGHT: u32 = 1213;
const REFUSED: [(&str, u32); 3] = [("remote references", 48), ("dynamic references", 33), ("custom vocabularies", 5)];

#[test]
fn every_case_is_right_or_refused_for_a_documented_reason() {
    let Some(folder) = std::env::var_os("JSON_SCHEMA_SUITE") else {
        // Written past the test harness, which would hide it.
        return writeln!(std::io::stderr(), "skipped: JSON_SCHEMA_SUITE is not set").unwrap();
    };
    let (mut right, mut refused, mut wrong) = (0, BTreeMap::new(), Vec::new());
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == "json")) {
        let groups: Vec<Value> = serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap();
        for group in &groups {
            let refusal = Checker::new(group["schema"].to_string()).err().map(|it| it.to_string());
            for case in group["tests"].as_array().unwrap() {
                let reason =
                    REFUSED.into_iter().find(|(reason, _)| refusal.as_ref().is_some_and(|it| it.contains(reason)));
                if let Some((reason, _)) = reason {
                    *refused.entry(reason).or_insert(0) += 1;
                } else if refusal.is_none()
                    && case["valid"] == support::problems(&group["schema"], &case["data"]).is_empty()
                {
                    right += 1;
                } else {
                    wrong.push(format!("{}: {} {refusal:?}", group["description"], case["description"]));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!((right, refused), (RIGHT, REFUSED.into()), "these are the counts at the suite's commit 44401e0");
}
