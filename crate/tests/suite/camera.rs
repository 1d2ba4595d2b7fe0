//! `Camera`.

use hitlab::{Camera, CameraOptions, DVec2, DVec3, Projection};

use crate::support::*;
use crate::test;

#[test]
fn a_point_on_a_ray_projects_to_where_the_ray_began() {
    for_seeds(100, |random| {
        let projection =
            [Projection::Perspective { fov_y: random.between(0.2, 2.5) }, Projection::Orthographic { height: 7.0 }]
                [random.below(2)];
        let position = random.point(50.0);
        let target = random.point(5.0);
        let aspect = random.between(0.4, 3.0);
        let camera =
            Camera::new(&CameraOptions { position, target, projection, aspect, ..CameraOptions::default() }).unwrap();
        let ndc = random.point(1.0).truncate();
        let point = camera.ray(ndc).unwrap().at(random.between(1.0, 100.0));
        assert_close(camera.project(point).unwrap().with_z(0.0), ndc.extend(0.0), 1e-9);

        let [right, _, forward] = camera.axes();
        assert_close(camera.point_on_plane(ndc, point + right, forward).unwrap().unwrap(), point, 1e-9);
        assert_near(camera.distance_along_line(ndc, point - right * 2.0, right).unwrap().unwrap(), 2.0, 1e-9);
    });
}

#[test]
fn the_corner_of_a_right_angled_view_is_where_it_should_be() {
    let projection = Projection::Perspective { fov_y: std::f64::consts::FRAC_PI_2 };
    let camera = Camera::new(&CameraOptions { projection, aspect: 2.0, ..CameraOptions::default() }).unwrap();
    assert_close(camera.ray(DVec2::ONE).unwrap().direction(), v(2.0, 1.0, -1.0).normalize(), 1e-12);
    assert_eq!(camera.project(DVec3::Z).unwrap(), DVec3::NEG_Z);
    assert_eq!(camera.point_on_plane(DVec2::ZERO, v(0.0, -0.001, 0.0), v(0.0, 1.0, 0.001)).unwrap(), None);
}

#[test]
fn looking_straight_down_still_gives_a_view() {
    let camera =
        Camera::new(&CameraOptions { position: DVec3::Y, target: DVec3::ZERO, ..CameraOptions::default() }).unwrap();
    assert_eq!(camera.axes(), [DVec3::X, DVec3::NEG_Z, DVec3::NEG_Y]);
}
