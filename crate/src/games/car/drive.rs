//! The engine, brakes and tyres: from the controls to the car's velocity.
//!
//! This is the bicycle model, in which the car turns about a point in line with its rear axle. The tyres pull the
//! car toward that motion instead of imposing it, so it can slide in a fast bend and spin after a crash.

use glam::{DVec2, dvec2};

use super::entity::Entity;

/// The highest top speed that a car may be given, in m/s.
pub const MAX_TOP_SPEED: f64 = 1000.0;

pub(super) const MASS: f64 = 1200.0;
const WHEELBASE: f64 = 2.5;
/// Radians at full lock, which makes a turning circle of 3.5 m at the rear axle.
const FULL_LOCK: f64 = 0.62;
/// Radians a second.
const STEERING_RATE: f64 = 3.2;
/// The most sideways acceleration that the steering asks for, in m/s². It keeps full lock usable at speed.
const CORNERING: f64 = 24.0;
/// The share of its top speed that the engine would add in a second, from rest.
const ENGINE_RESPONSE: f64 = 0.5;
const REVERSE_SHARE: f64 = 0.35;
const OFF_ROAD_SHARE: f64 = 0.4;
/// In m/s².
const BRAKING: f64 = 22.0;
const ROLLING_RESISTANCE: f64 = 2.5;
/// The share of a sideways slide, and of an unwanted spin, that the tyres remove in a second.
const GRIP: f64 = 12.0;
const OFF_ROAD_GRIP: f64 = 7.0;

/// A car that is not being driven stops once no point of it is faster than this, in m/s.
const PARKED_SPEED: f64 = 0.01;

/// What the driver is doing. Values beyond their range are clamped, and NaN counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// From −1 to 1. Against the direction of travel, it brakes first.
    pub throttle: f64,
    /// From −1, full right, to 1, full left.
    pub steering: f64,
    /// From 0 to 1.
    pub brake: f64,
}

/// The state of the car, apart from its pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Car {
    /// Along its heading: negative in reverse.
    pub speed: f64,
    /// The angle of the front wheels.
    pub wheel_angle: f64,
    /// How fast the rear tyres are sliding sideways.
    pub slip: f64,
    /// How hard it is braking, from 0 to 1.
    pub braking: f64,
    /// Whether its centre is on a road. An arena with no roads is paved all over.
    pub on_road: bool,
    /// On a road, going forward.
    pub top_speed: f64,
}

impl Car {
    /// The outline, 4 m by 1.8 m, facing +x. The corners are cut so that it glances off things.
    pub const OUTLINE: [DVec2; 8] = [
        dvec2(2.0, -0.6),
        dvec2(2.0, 0.6),
        dvec2(1.7, 0.9),
        dvec2(-1.8, 0.9),
        dvec2(-2.0, 0.7),
        dvec2(-2.0, -0.7),
        dvec2(-1.8, -0.9),
        dvec2(1.7, -0.9),
    ];

    pub(super) const PARKED: Self =
        Self { speed: 0.0, wheel_angle: 0.0, slip: 0.0, braking: 0.0, on_road: true, top_speed: 24.0 };

    pub(super) fn drive(&mut self, entity: &mut Entity, controls: Controls, seconds: f64) {
        let forward = entity.pose().facing();
        let speed = self.next_speed(entity.velocity.dot(forward), controls, seconds);

        let lock = FULL_LOCK.min(libm::atan2(WHEELBASE * CORNERING, speed * speed));
        self.wheel_angle = approach(self.wheel_angle, within(controls.steering, -1.0) * lock, STEERING_RATE * seconds);

        let hold = (if self.on_road { GRIP } else { OFF_ROAD_GRIP } * seconds).min(1.0);
        let rear_axle = WHEELBASE / 2.0;
        let slip = entity.velocity.dot(forward.perp()) - entity.spin * rear_axle;
        self.slip = slip * (1.0 - hold);
        entity.spin += (speed * libm::tan(self.wheel_angle) / WHEELBASE - entity.spin) * hold;
        entity.velocity = forward * speed + forward.perp() * (self.slip + entity.spin * rear_axle);

        // Decay alone never reaches zero, and a parked car should be exactly still.
        if speed == 0.0 && entity.fastest_point() < PARKED_SPEED {
            entity.stop();
        }
    }

    fn next_speed(&mut self, speed: f64, controls: Controls, seconds: f64) -> f64 {
        let throttle = within(controls.throttle, -1.0);
        let against_travel = throttle * speed < 0.0;
        self.braking = within(controls.brake, 0.0).max(if against_travel { throttle.abs() } else { 0.0 });
        if self.braking > 0.0 {
            return approach(speed, 0.0, (BRAKING * self.braking + ROLLING_RESISTANCE) * seconds);
        }

        // The throttle asks for a share of the top speed, and the engine pulls harder the farther off that is.
        let surface = if self.on_road { 1.0 } else { OFF_ROAD_SHARE };
        let gear = if throttle < 0.0 { REVERSE_SHARE } else { 1.0 };
        let wanted = throttle * self.top_speed * surface * gear;
        let pull = (wanted - speed).abs() * ENGINE_RESPONSE / (surface * gear) + ROLLING_RESISTANCE;
        approach(speed, wanted, pull * seconds)
    }
}

fn within(control: f64, lowest: f64) -> f64 {
    if control.is_nan() { 0.0 } else { control.max(lowest).min(1.0) }
}

fn approach(value: f64, target: f64, most: f64) -> f64 {
    if value < target { target.min(value + most) } else { target.max(value - most) }
}
