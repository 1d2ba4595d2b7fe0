//! Collects the lines of a scene, and keeps their names apart.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::shapes::kind_of;
use super::values::{Keys, one_line, word};
use crate::error::{Error, Result};
use crate::shape::{Mesh, Shape};
use crate::world::{Body, BodyId, World};

/// The first line, which names the version of the format.
const HEADING: &str = "hitlab 1\n";

pub struct SceneWriter {
    /// Each body's name, as it is written.
    pub names: BTreeMap<BodyId, String>,
    lines: String,
    mesh_lines: String,
    /// The `meshdata` line of each mesh, by its address. The world and the queries keep them all alive.
    sources: HashMap<*const Mesh, String>,
    taken: HashSet<String>,
    /// The names that bodies have, which no made-up name may take.
    given: HashSet<String>,
    last_suffixes: HashMap<String, usize>,
}

impl SceneWriter {
    /// Starts with the world's bodies, none of which gets the name of a query.
    pub fn new<'n>(world: &World, query_names: impl Iterator<Item = &'n str>) -> Result<Self> {
        let mut taken = HashSet::new();
        for (index, name) in query_names.enumerate() {
            if name.is_empty() || !taken.insert(one_line(name)) {
                return Err(Error::invalid_at("queries", index, "must have a name of its own"));
            }
        }
        let mut writer = Self {
            names: BTreeMap::new(),
            lines: HEADING.into(),
            mesh_lines: String::new(),
            sources: HashMap::new(),
            taken,
            given: world.bodies().filter_map(|collider| collider.body.name.as_deref()).map(one_line).collect(),
            last_suffixes: HashMap::new(),
        };
        // Ties go to the lowest id here, and to the earliest line in a scene.
        let mut ids = Vec::from_iter(world.ids());
        ids.sort_unstable();
        for id in ids {
            let name = writer.add_body(world.body(id)?)?;
            writer.names.insert(id, name);
        }
        Ok(writer)
    }

    /// Gives the name that the body got, as it is written.
    pub fn add_body(&mut self, body: &Body) -> Result<String> {
        let kind = kind_of(&body.shape);
        let name = match body.name.as_deref() {
            None | Some("") => self.free_name(kind.clone(), false),
            Some(name) => self.free_name(one_line(name), true),
        };
        let mut keys = Keys::default();
        self.add_shape_to(&mut keys, &body.shape)?;
        keys.add_pose(body);
        keys.add_material(body);
        self.add_line(&kind, &name, &keys);
        Ok(word(&name))
    }

    pub fn add_shape_to(&mut self, keys: &mut Keys, shape: &Shape) -> Result<()> {
        keys.add_shape(shape, |mesh| self.source_of(mesh))
    }

    pub fn add_line(&mut self, kind: &str, name: &str, keys: &Keys) {
        self.lines.extend([kind, " ", &word(&one_line(name)), &keys.0, "\n"]);
    }

    /// The long lines of triangles come last, out of a reader's way.
    pub fn finish(self) -> String {
        self.lines + &self.mesh_lines
    }

    fn source_of(&mut self, mesh: &Arc<Mesh>) -> Result<String> {
        if let Some(name) = self.sources.get(&Arc::as_ptr(mesh)) {
            return Ok(name.clone());
        }
        let name = self.free_name("triangles".into(), false);
        let mut keys = Keys::default();
        keys.add_triangles(mesh)?;
        self.mesh_lines.extend(["meshdata ", &name, &keys.0, "\n"]);
        self.sources.insert(Arc::as_ptr(mesh), name.clone());
        Ok(name)
    }

    fn free_name(&mut self, wanted: String, is_given: bool) -> String {
        let mut name = wanted.clone();
        let suffix = self.last_suffixes.entry(wanted.clone()).or_insert(1);
        while self.taken.contains(&name) || (self.given.contains(&name) && !(is_given && name == wanted)) {
            *suffix += 1;
            name = format!("{wanted}_{suffix}");
        }
        self.taken.insert(name.clone());
        name
    }
}
