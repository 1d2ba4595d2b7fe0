//! Linear blend skinning: each vertex goes to the weighted sum of where its bones would put it.

use glam::{DMat4, DVec3, Vec3};

use crate::error::{Error, Result, require, try_vec};

/// A mesh's vertices at rest, and the bones that each follows.
#[derive(Clone, Copy, Debug)]
pub struct Skin<'a> {
    /// `x, y, z` for each vertex.
    pub positions: &'a [f32],
    /// The numbers of four bones for each vertex. One whose weight is 0 need not exist.
    pub joints: &'a [u32],
    /// Four for each vertex. They are used as they are, whatever their sum.
    pub weights: &'a [f32],
}

impl Skin<'_> {
    /// The vertices in a pose, ready for [`Mesh::update`](crate::Mesh::update). Each of `bones` takes a vertex from
    /// rest into the pose, and `to_mesh` takes their blend into the mesh's own space.
    pub fn pose(&self, bones: &[DMat4], to_mesh: &DMat4) -> Result<Vec<f32>> {
        let (vertices, rest) = self.positions.as_chunks::<3>();
        require(rest.is_empty(), "positions", "must hold three numbers for each vertex")?;
        require(self.joints.len() == 4 * vertices.len(), "joints", "must hold four numbers for each vertex")?;
        require(self.weights.len() == 4 * vertices.len(), "weights", "must hold four numbers for each vertex")?;

        let mut posed = try_vec(self.positions.len())?;
        for (number, vertex) in vertices.iter().enumerate() {
            let at_rest = Vec3::from_array(*vertex).as_dvec3();
            let mut blend = DVec3::ZERO;
            for at in 4 * number..4 * number + 4 {
                let weight = f64::from(self.weights[at]);
                if weight == 0.0 {
                    continue;
                }
                let Some(bone) = bones.get(self.joints[at] as usize) else {
                    return Err(Error::invalid_at("joints", at, "must be the number of a bone"));
                };
                blend += weight * bone.transform_point3(at_rest);
            }
            posed.extend(to_mesh.transform_point3(blend).as_vec3().to_array());
        }
        Ok(posed)
    }
}
