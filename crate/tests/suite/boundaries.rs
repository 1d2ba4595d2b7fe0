//! Casts that start on a boundary: from an earlier hit, and on a mesh whose vertices f32 cannot hold.

use hitlab::{DVec3, Hit, Options, World};

use crate::support::*;
use crate::test;

/// Whether rays from a hit's point, back to the side that the first came from, all get clear of it.
fn leaves_cleanly(world: &World, hit: &Hit, first: DVec3, options: &Options, random: &mut Random) -> bool {
    let back = if hit.front_face { hit.normal } else { -hit.normal };
    let near = Options { max_distance: 1e-9, ..*options };
    let bounce = first - 2.0 * first.project_onto(hit.normal);
    [back, -first, bounce, back + random.point(0.5)]
        .iter()
        .all(|way| world.raycast(&ray(hit.point, *way), &near).unwrap().is_none())
}

#[test]
fn a_ray_leaves_a_sphere_that_was_hit_from_far_away() {
    let (world, _) = world_of([sphere(1.0)]);
    let origin = v(2000.0, 4000.0, 2000.0);
    let hit = world.raycast(&ray(origin, -origin), &Options::default()).unwrap().unwrap();
    assert_eq!(world.raycast(&ray(hit.point, hit.normal), &Options::default()).unwrap(), None);
}

#[test]
fn a_ray_leaves_any_hit_however_far_the_first_came() {
    for_seeds(400, |random| {
        let kind = random.below(KINDS);
        let (world, _) = world_of([random.body(kind, 1.0)]);
        let hollow = Options { solid: false, ..Options::default() };
        for reach in [0.3, 4.0, 60.0, 5e3, 1e6, 1e9] {
            let first = random.ray(reach, 1.0);
            for hit in world.raycast_all(&first, &hollow).unwrap() {
                assert!(leaves_cleanly(&world, &hit, first.direction(), &hollow, random), "{hit:?} from {reach}");
                assert_close(hit.point, first.at(hit.distance), 1e-5 + 1e-11 * (reach + hit.distance));
            }
        }
    });
}

#[test]
fn a_ray_bounces_round_the_inside_of_a_closed_mesh_for_ever() {
    for_seeds(30, |random| {
        let room = cube().body().at(random.point(50.0)).rotated(random.rotation()).scaled(random.point(0.5) + 1.0);
        let mut origin = room.position;
        let targets = triangles_of(&room);
        let (world, _) = world_of([room.clone()]);
        let mut direction = random.point(1.0);
        for _ in 0..200 {
            let hit = world.raycast(&ray(origin, direction), &Options::default()).unwrap().unwrap();
            assert!(hit.distance > 0.0 && !hit.front_face);
            origin = hit.point;
            direction -= 2.0 * direction.project_onto(hit.normal);
        }
        // In a corner or on an edge, the point is clear of the other walls too.
        for target in targets.iter().flat_map(|triangle| [triangle.a, triangle.a.midpoint(triangle.b)]) {
            let hit = world.raycast(&ray(room.position, target - room.position), &Options::default()).unwrap().unwrap();
            let back = world.raycast(&ray(hit.point, room.position - target), &Options::default()).unwrap().unwrap();
            assert_near(back.distance, 2.0 * hit.distance, 1e-4);
        }
    });
}

#[test]
fn a_ray_leaves_a_convex_edge_and_a_two_sided_wall_but_not_a_concave_edge() {
    let cast = |world: &World, origin, direction| world.raycast(&ray(origin, direction), &Options::default()).unwrap();
    let (block, _) = world_of([cube().body()]);
    assert_eq!(cast(&block, v(1.0, 1.0, 0.3), v(-1.0, 1.0, 0.0)), None);
    assert_eq!(cast(&block, v(1.0, 1.0, 0.3), v(-1.0, -1.0, 0.0)).map(|hit| hit.distance), Some(0.0));

    let mut inside_out = cube();
    inside_out.indices.reverse();
    let (room, _) = world_of([inside_out.body()]);
    assert_eq!(cast(&room, v(1.0, -1.0, 0.3), v(1.0, 1.0, 0.0)).map(|hit| hit.distance), Some(0.0));

    let mut two_sided = floor(4);
    two_sided.indices.extend(floor(4).indices.iter().rev());
    let (wall, _) = world_of([two_sided.body()]);
    let mut random = Random::new(1);
    for origin in [v(0.2, 3.0, 0.1), v(0.2, -3.0, 0.1), v(1.0, 3.0, 1.0), v(1.0, -3.0, 1.0)] {
        let direction = DVec3::Y * -origin.y.signum();
        assert!(leaves_cleanly(
            &wall,
            &cast(&wall, origin, direction).unwrap(),
            direction,
            &Options::default(),
            &mut random
        ));
    }
}

#[test]
fn a_floor_behaves_alike_at_every_height_and_slope() {
    for_seeds(120, |random| {
        let height = [0.5, 0.1, 0.7, -33.3, random.between(-9.0, 9.0)][random.below(5)];
        let slope = if random.below(2) == 0 { 0.0 } else { random.between(-0.6, 0.6) };
        let on_floor = |x: f64, z: f64| v(x, height + slope * x, z);
        let grid =
            MeshData::grid(12, 12, |column, row| on_floor(0.7 * f64::from(column) - 4.2, 0.7 * f64::from(row) - 4.2));
        let (world, _) = world_of([grid.body()]);
        let up = v(-slope, 1.0, 0.0).normalize();
        let start = if random.below(3) == 0 {
            on_floor(0.0, 0.0)
        } else {
            on_floor(random.between(-2.0, 2.0), random.between(-2.0, 2.0))
        };
        let heading = random.point(1.0).reject_from(up).normalize();
        let cast = |origin, direction, radius| {
            world.sphere_cast(&ray(origin, direction), radius, &Options::default()).unwrap()
        };

        for down in [-up, heading - up * 0.2] {
            assert_eq!(cast(start, down, 0.0).map(|hit| (hit.distance, hit.front_face)), Some((0.0, true)));
            assert_eq!(cast(start, -down, 0.0), None);
            assert!(world.linecast(start - down, start, &Options::default()).unwrap().is_some());
            assert_eq!(cast(start + up * 0.5, down, 0.5).map(|hit| (hit.distance, hit.inside)), Some((0.0, false)));
        }
        assert_eq!(cast(start + up * 0.5, heading, 0.5), None);
        assert_close(cast(start, heading, 0.5).unwrap().normal, up, 1e-4);
        assert_eq!(cast(start - up * 1e-4, -up, 0.0), None);
        assert!(cast(start + up * 0.4999, heading, 0.5).unwrap().inside);
    });
}

#[test]
fn a_resting_sphere_slides_from_tile_to_tile() {
    let mut tile = cube();
    tile.positions.iter_mut().skip(1).step_by(3).for_each(|height| *height *= 0.1);
    let (world, _) = world_of([0.0, 2.0, 4.0].map(|x| tile.body().at(DVec3::X * x)));
    assert_eq!(world.sphere_cast(&ray(v(-3.0, 0.6, 0.2), DVec3::X), 0.5, &Options::default()).unwrap(), None);
}

#[test]
fn a_wide_floor_is_no_thicker_for_being_wide() {
    let (world, _) = world_of([floor(2).body().scaled(v(1e5, 1.0, 1e5))]);
    let hit = world.raycast(&ray(v(3.0, 1e-5, 7.0), DVec3::NEG_Y), &Options::default()).unwrap();
    assert_eq!(hit.map(|hit| hit.distance), Some(1e-5));
}
