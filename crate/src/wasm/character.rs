//! `World.moveAndSlide` and `Character`. A move's `delta` and its filter are staged as a query's are.
//!
//! A caller's filter may have a move worked out several times, so a character plans its move and then commits to it.

use glam::DVec3;
use wasm_bindgen::prelude::*;

use super::bodies::{RawWorld, to_id};
use super::buffers::reply_in_list;
use super::encode::encoded;
use super::query::with_options;
use super::table::figure::VectorArguments;
use crate::character::{MoveLog, PlannedMove};
use crate::{Character, CharacterMove, CharacterOptions, Error, Filter, MoveExplanation, Result, Slide};

pub(super) const PLAN_WAS_TAKEN: Error = Error::invalid("filter", "must not move the body that it is asked for");

pub type SlideExplanation = MoveExplanation<Slide>;
pub type CharacterExplanation = MoveExplanation<CharacterMove>;

#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = moveAndSlide)]
    pub fn move_and_slide(&self, id: f64, skin: Option<f64>) -> i32 {
        let delta = VectorArguments::read().value;
        let world = &mut self.0.borrow_mut();
        reply_in_list(with_options(|options| world.move_and_slide(to_id(id), delta, skin, &options.filter)))
    }

    #[wasm_bindgen(js_name = explainSlide)]
    pub fn explain_slide(&self, id: f64, skin: Option<f64>) -> Result<Vec<f64>> {
        let delta = VectorArguments::read().value;
        with_options(|options| self.0.borrow().explain_slide(to_id(id), delta, skin, &options.filter)).map(encoded)
    }
}

fn options_of(max_slope: f64, step_height: Option<f64>, snap_distance: Option<f64>, up: &[f64]) -> CharacterOptions {
    CharacterOptions { max_slope, step_height, snap_distance, up: DVec3::from_slice(up) }
}

#[wasm_bindgen]
pub struct RawCharacter {
    character: Character,
    planned: Option<PlannedMove>,
}

#[wasm_bindgen]
impl RawCharacter {
    pub fn create(
        world: &RawWorld,
        id: f64,
        max_slope: f64,
        step_height: Option<f64>,
        snap_distance: Option<f64>,
        up: &[f64],
    ) -> Result<RawCharacter> {
        let settings = options_of(max_slope, step_height, snap_distance, up);
        let character =
            with_options(|options| Character::new(&world.0.borrow(), to_id(id), settings, &options.filter))?;
        Ok(Self { character, planned: None })
    }

    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(
        &mut self,
        max_slope: f64,
        step_height: Option<f64>,
        snap_distance: Option<f64>,
        up: &[f64],
    ) -> Result<()> {
        self.character.set_options(options_of(max_slope, step_height, snap_distance, up))
    }

    /// Plans and commits at once, for a move with no caller's filter. Without `has_options` nothing at all is staged.
    #[wasm_bindgen(js_name = moveBy)]
    pub fn move_by(&mut self, world: &RawWorld, x: f64, y: f64, z: f64, has_options: bool) -> i32 {
        let world = &mut world.0.borrow_mut();
        let mut move_among = |filter: &Filter| self.character.move_by(world, DVec3::new(x, y, z), filter);
        reply_in_list(if has_options {
            with_options(|options| move_among(&options.filter))
        } else {
            move_among(&Filter::default())
        })
    }

    pub fn plan(&mut self, world: &RawWorld) -> Result<()> {
        let delta = VectorArguments::read().value;
        let log = &mut MoveLog::default();
        self.planned =
            Some(with_options(|options| self.character.plan(&world.0.borrow(), delta, &options.filter, log))?);
        Ok(())
    }

    pub fn commit(&mut self, world: &RawWorld) -> i32 {
        let planned = self.planned.take().ok_or(PLAN_WAS_TAKEN);
        reply_in_list(planned.and_then(|planned| self.character.commit(&mut world.0.borrow_mut(), planned)))
    }

    pub fn memory(&self) -> Vec<f64> {
        self.character.memory()
    }

    pub fn restore(&mut self, memory: &[f64]) -> Result<()> {
        self.character.restore(memory)
    }

    pub fn explain(&self, world: &RawWorld) -> Result<Vec<f64>> {
        let delta = VectorArguments::read().value;
        with_options(|options| self.character.explain(&world.0.borrow(), delta, &options.filter)).map(encoded)
    }
}
