//! `World`: aim assist and the cursor. `www/src/core/picking/` lays out the arguments.

use std::cell::RefCell;

use glam::DVec2;
use wasm_bindgen::prelude::*;

use super::bodies::RawWorld;
use super::camera::RawCamera;
use super::exchange::{Arguments, Encode, Output, reply, reply_in_list, to_id, with_list};
use super::queries::with_options;
use crate::{
    BodyId, Candidate, Carry, Dropped, Gesture, Metric, Options, Pick, PickLevel, PickOptions, Picking, Ray,
    RectangleSelector, Selector, SightLine, StickCursor, TargetOptions, Targeting,
};

pub(super) fn read_pair(arguments: &mut Arguments) -> DVec2 {
    DVec2::new(arguments.number(), arguments.number())
}

fn read_target_options<'a>(options: &Options<'a>, arguments: &mut Arguments) -> TargetOptions<'a> {
    TargetOptions {
        exclude: options.filter.exclude,
        sensors: options.filter.sensors,
        predicate: options.filter.predicate,
        radius: arguments.number(),
        range: arguments.number(),
        targets: arguments.number() as u32,
        blockers: arguments.number() as u32,
        metric: if arguments.flag() { Metric::Euclidean } else { Metric::Manhattan },
        previous: Some(to_id(arguments.number())),
        stickiness: arguments.number(),
    }
}

fn read_pick_options<'a>(options: &Options<'a>, arguments: &mut Arguments) -> PickOptions<'a> {
    PickOptions {
        exclude: options.filter.exclude,
        sensors: options.filter.sensors,
        predicate: options.filter.predicate,
        max_distance: options.max_distance,
        level: if arguments.flag() { PickLevel::Triangles } else { PickLevel::Sphere },
        selectable: arguments.number() as u32,
        blockers: arguments.number() as u32,
    }
}

thread_local! {
    /// The targets that JavaScript has said yes to.
    static INTERACTABLE: RefCell<Vec<BodyId>> = const { RefCell::new(Vec::new()) };
}

/// Takes the list as the ids that the next `selectTarget` keeps at its second stage.
#[wasm_bindgen(js_name = stageInteractable)]
pub fn stage_interactable() {
    INTERACTABLE.set(with_list(|list| list.iter().copied().map(to_id).collect()));
}

#[wasm_bindgen]
impl RawWorld {
    /// The first stage alone, so that JavaScript can ask its caller about each body while nothing is borrowed.
    #[wasm_bindgen(js_name = sweepForTargets)]
    pub fn sweep_for_targets(&self, camera: &RawCamera) -> i32 {
        reply_in_list(with_options(|options, arguments| {
            let candidates = self.0.borrow().sweep_for_targets(&camera.0, &read_target_options(options, arguments))?;
            Ok(Targeting { body: None, candidates })
        }))
    }

    #[wasm_bindgen(js_name = selectTarget)]
    pub fn select_target(&self, camera: &RawCamera, keeps_all: bool) -> i32 {
        let interactable = INTERACTABLE.take();
        reply_in_list(with_options(|options, arguments| {
            let options = read_target_options(options, arguments);
            self.0.borrow().select_target(&camera.0, &options, |body| keeps_all || interactable.contains(&body))
        }))
    }

    /// The picking, and then the picked body that follows `previous`.
    pub fn pick(&self, previous: f64) -> i32 {
        reply_in_list(with_options(|options, arguments| {
            let options = read_pick_options(options, arguments);
            let picking = self.0.borrow().pick(&Ray::new(arguments.vector(), arguments.vector())?, &options)?;
            Ok((picking.next_after(Some(to_id(previous))), picking))
        }))
    }

    #[wasm_bindgen(js_name = selectRectangle)]
    pub fn select_rectangle(&self, camera: &RawCamera) -> i32 {
        reply_in_list(with_options(|options, arguments| {
            let options = read_pick_options(options, arguments);
            let gesture = Gesture { from: read_pair(arguments), to: read_pair(arguments) };
            RectangleSelector.select(&self.0.borrow(), &camera.0, gesture, &options)
        }))
    }

    /// The offset and the depth of a new carry.
    pub fn grip(&self, camera: &RawCamera, id: f64, x: f64, y: f64) -> i32 {
        let carry = Carry::new(&self.0.borrow(), &camera.0, to_id(id), DVec2::new(x, y));
        reply(carry.map(|carry| Some(carry.offset.extend(carry.depth))))
    }

    pub fn carry(&self, camera: &RawCamera, id: f64, collide: bool) -> i32 {
        reply(with_options(|options, arguments| {
            let carry = Carry { body: to_id(id), offset: read_pair(arguments), depth: arguments.number() };
            let obstacles = collide.then_some(&options.filter);
            carry.follow(&mut self.0.borrow_mut(), &camera.0, read_pair(arguments), obstacles).map(Some)
        }))
    }

    #[wasm_bindgen(js_name = centerOnScreen)]
    pub fn center_on_screen(&self, camera: &RawCamera, id: f64) -> i32 {
        let carry = Carry { body: to_id(id), offset: DVec2::ZERO, depth: 0.0 };
        reply(carry.center_on_screen(&self.0.borrow(), &camera.0).map(|ndc| Some(ndc.extend(0.0))))
    }
}

#[wasm_bindgen]
impl RawCamera {
    pub fn steer(&self) -> i32 {
        let arguments = &mut Arguments::default();
        let cursor = StickCursor { speed: arguments.number(), dead_zone: arguments.number() };
        let steered = cursor.steer(&self.0, read_pair(arguments), read_pair(arguments), arguments.number());
        reply(steered.map(|ndc| Some(ndc.extend(0.0))))
    }
}

/// An id, or 0.
impl Encode for Option<BodyId> {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.unwrap_or(BodyId::from_bits(0)));
    }
}

impl Encode for Targeting {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.body).put(&self.candidates);
    }
}

impl Encode for Candidate {
    fn encode(&self, out: &mut impl Output) {
        let stage: u32 = match self.dropped {
            None => 0,
            Some(Dropped::NotInteractable) => 2,
            Some(Dropped::Hidden) => 3,
            Some(Dropped::Behind) => 4,
        };
        out.put(&self.body).put(&self.distance).put(&self.point).put(&self.center).put(&self.lines);
        out.put(&stage).put(&self.offset.extend(self.score.unwrap_or(0.0)));
    }
}

impl Encode for SightLine {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.to).put(&self.blocker).put(&self.end);
    }
}

impl Encode for (Option<BodyId>, Picking) {
    fn encode(&self, out: &mut impl Output) {
        let (next, picking) = self;
        out.put(next).put(&picking.bodies).put(&picking.reached.map(|level| level as u32)).put(&picking.candidates);
        out.put_each(picking.blocker.as_slice());
        out.put(&picking.sphere_tests).put(&picking.box_tests).put(&picking.triangle_tests);
    }
}

impl Encode for Pick {
    fn encode(&self, out: &mut impl Output) {
        out.put(&self.body).put(&(self.reached as u32)).put(&self.distance).put(&self.blocked);
        out.put(&self.center).put(&self.radius).put_each(self.hit.as_slice());
    }
}
