//! The triangles of one body that are in a region.

use std::ops::ControlFlow;

use super::{Coverage, LassoVolume, Outline, Region};
use crate::bvh::stop_if;
use crate::error::{Error, Result};
use crate::geometry::Primitive;
use crate::math::Triangle;
use crate::query::{ConvexVolume, Volume, each_part_near};
use crate::shape::{AnyParts, Ball};
use crate::world::{BodyId, Collider, World};

/// Numbers that are spread so thinly that a bitmap of them would have more words than this each are sorted as usual.
const MAX_WORDS_PER_NUMBER: usize = 8;

impl World {
    /// The numbers of the triangles of a mesh, a height field or a triangle that are in a region, lowest first.
    pub fn triangles_in<'a>(&self, id: BodyId, region: impl Into<Region<'a>>, coverage: Coverage) -> Result<Vec<u32>> {
        self.triangles_in_region(self.collider(id)?, region.into(), coverage)
    }

    fn triangles_in_region(&self, body: &Collider, region: Region, coverage: Coverage) -> Result<Vec<u32>> {
        let parts = body.parts().filter(AnyParts::numbers_its_parts);
        let parts = parts.ok_or(Error::invalid("id", "must name a mesh, a height field or a triangle"))?;
        let mut numbers = Numbers::default();
        match region {
            Region::Lasso(lasso) => {
                let outline = Outline::new(lasso.outline)?;
                numbers.add_parts_in(&parts, &LassoVolume::in_world(lasso.camera, &outline).seen_from(body), coverage);
            }
            Region::Probe(probe) => {
                let probe = self.probe_for(probe, coverage)?;
                if probe.concave().is_some() {
                    body.each_part_touching(&probe, &mut |part| numbers.add(part.number));
                } else {
                    numbers.add_parts_in_convex(&parts, &ConvexVolume::new(&probe, body, &parts), coverage)?;
                }
            }
        }
        numbers.ascending()
    }
}

/// Triangle numbers as they are found, in any order and perhaps more than once.
#[derive(Default)]
struct Numbers {
    list: Vec<u32>,
    is_out_of_memory: bool,
}

impl Numbers {
    fn add(&mut self, number: u32) -> ControlFlow<()> {
        self.is_out_of_memory |= self.list.try_reserve(1).is_err();
        self.list.extend((!self.is_out_of_memory).then_some(number));
        stop_if(self.is_out_of_memory)
    }

    fn add_parts_in(&mut self, parts: &AnyParts, volume: &dyn Volume, coverage: Coverage) {
        each_part_near(parts, volume, &mut |part| {
            if coverage.is_met(volume, &part.triangle) { self.add(part.number) } else { ControlFlow::Continue(()) }
        });
    }

    /// A brush is most often a ball on a mesh, and that has a search of its own.
    fn add_parts_in_convex(&mut self, parts: &AnyParts, volume: &ConvexVolume, coverage: Coverage) -> Result<()> {
        let (Some(mesh), Primitive::Point(center)) = (parts.as_mesh(), volume.convex.primitive) else {
            self.add_parts_in(parts, volume, coverage);
            return Ok(());
        };
        let ball = Ball { center, radius: volume.convex.radius, margin: volume.margin };
        let wholly = coverage == Coverage::Contained;
        self.list = mesh.triangles_in_ball(&ball, wholly, &|triangle| coverage.is_met(volume, triangle))?;
        Ok(())
    }

    /// Numbers that are close together are sorted by marking them in a bitmap, which is quicker than comparing.
    fn ascending(self) -> Result<Vec<u32>> {
        let Self { mut list, is_out_of_memory: false } = self else { return Err(Error::OutOfMemory) };
        let lowest = list.iter().copied().min().unwrap_or(0);
        let words = (list.iter().copied().max().unwrap_or(0) - lowest) as usize / 64 + 1;
        if words > MAX_WORDS_PER_NUMBER * list.len() {
            list.sort_unstable();
            list.dedup();
            return Ok(list);
        }
        let mut marks = vec![0u64; words];
        for number in list.drain(..) {
            marks[(number - lowest) as usize / 64] |= 1 << ((number - lowest) % 64);
        }
        for (word, mut bits) in (0..).zip(marks) {
            while bits != 0 {
                list.push(lowest + 64 * word + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        Ok(list)
    }
}

impl Coverage {
    fn is_met(self, volume: &dyn Volume, triangle: &Triangle) -> bool {
        match self {
            Self::Touching => volume.touches(triangle),
            Self::Contained => volume.holds(triangle),
        }
    }
}
