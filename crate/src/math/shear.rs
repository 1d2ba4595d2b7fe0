//! A shear, kept as how far x moves for each unit of y, x for each unit of z, and y for each unit of z.

use glam::{DMat3, DVec3};

pub(crate) fn shear_matrix(shear: DVec3) -> DMat3 {
    DMat3::from_cols(DVec3::X, DVec3::new(shear.x, 1.0, 0.0), DVec3::new(shear.y, shear.z, 1.0))
}

/// The shear that undoes another.
pub(crate) fn inverse_shear(shear: DVec3) -> DVec3 {
    DVec3::new(-shear.x, shear.x * shear.z - shear.y, -shear.z)
}
