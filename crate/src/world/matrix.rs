//! A body's pose as one matrix.

use glam::{DMat3, DMat4, DQuat, DVec3, DVec4};

use super::Body;
use crate::error::{Result, require};
use crate::math::tolerance::{MATRIX_NOISE, MAX_SHEAR};
use crate::math::{Frame, check, magnitude, shear_matrix, unit};

impl Body {
    /// Sets the position, the rotation, the scale and the shear from an affine matrix. A mirror becomes a negative
    /// scale on x. If the matrix is refused, the body stays as it was.
    pub fn set_matrix(&mut self, matrix: &DMat4) -> Result<()> {
        let linear = DMat3::from_mat4(*matrix);
        let columns = [linear.x_axis, linear.y_axis, linear.z_axis];
        let position = matrix.w_axis.truncate();
        require(
            check::is_point(position) && columns.into_iter().all(check::is_point),
            "matrix",
            check::COORDINATE_RULE,
        )?;
        let is_affine = matrix.row(3).abs_diff_eq(DVec4::W, MATRIX_NOISE);
        require(is_affine, "matrix", "must be given by columns, with 0, 0, 0, 1 at places 3, 7, 11 and 15")?;

        // Gram–Schmidt: each axis is its column, less all that the earlier axes explain.
        let mut axes = [DVec3::ZERO; 3];
        for (number, column) in columns.into_iter().enumerate() {
            // Twice, since the first leaves rounding that matters when the columns are nearly parallel.
            let rest =
                axes[..number].iter().chain(&axes[..number]).fold(column, |rest, axis| rest - axis * axis.dot(rest));
            let spans = magnitude(rest) * MAX_SHEAR > 2.0 * magnitude(column);
            require(spans, "matrix", "must not flatten the body: its first three columns must span a volume")?;
            axes[number] = unit(rest);
        }
        if axes[0].cross(axes[1]).dot(axes[2]) < 0.0 {
            axes[0] = -axes[0];
        }

        let [x, y, z] = axes;
        let scale = DVec3::new(x.dot(columns[0]), y.dot(columns[1]), z.dot(columns[2]));
        let shear = DVec3::new(x.dot(columns[1]) / scale.y, x.dot(columns[2]) / scale.z, y.dot(columns[2]) / scale.z);
        // Adding 0 turns −0 into 0.
        self.position = position + 0.0;
        self.rotation = DQuat::from_mat3(&DMat3::from_cols(x, y, z)) + DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0);
        self.scale = scale;
        self.shear = if magnitude(shear) <= MATRIX_NOISE { DVec3::ZERO } else { shear + 0.0 };
        Ok(())
    }

    /// The body with this matrix: see [`Self::set_matrix`].
    pub fn with_matrix(mut self, matrix: &DMat4) -> Result<Self> {
        self.set_matrix(matrix).map(|()| self)
    }

    /// The matrix that takes the shape's own points into the world.
    pub fn matrix(&self) -> DMat4 {
        let axes = Frame::new(self.position, self.rotation.normalize()).axes;
        let mut matrix = DMat4::from_mat3(axes * shear_matrix(self.shear) * DMat3::from_diagonal(self.scale));
        matrix.w_axis = self.position.extend(1.0);
        matrix
    }
}
