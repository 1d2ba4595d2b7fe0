//! The crate's tests, as one binary. The same bodies run natively and in a browser.
//!
//! Each module takes its `#[test]` from `crate::test`, which is the right attribute for the target.

#[cfg(not(target_arch = "wasm32"))]
use core::prelude::v1::test;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

// On the page's own thread, the suite would keep it from answering the driver, which gives up after 30 s.
#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

mod batches;
mod boundaries;
mod camera;
mod car;
mod cases;
mod character;
mod character_walks;
mod contacts;
mod convex_pairs;
mod culling;
mod explain;
mod filters;
mod first_person;
mod height_fields;
mod hulls;
mod inside;
mod inspect;
mod marble;
mod marble_platforms;
mod matrices;
mod picking;
mod plain_rays;
mod polygon;
mod rays;
mod regions;
mod same_bits;
mod sensors;
mod shape_casts;
mod slides;
mod support;
mod sweeps;
mod targets;
mod textbook;
mod thin_triangles;
mod trees;
mod watertight;
