//! The one description of what crosses between Rust and JavaScript as plain numbers.
//!
//! `macros.rs` makes the Rust side from these rows. `npm run wasm` makes the TypeScript side, as one file for each
//! section: `www/src/core/generated/<section>-table.ts`. There, fields are in camel case and variants in kebab case.
//!
//! A shape crosses as its row in `shape/mod.rs` says.

/// What a basic figure needs. The whole 3D module has it too.
#[cfg(feature = "wasm-figure")]
pub mod figure {
    use glam::{DMat4, DQuat, DVec3};

    use crate::trace::{Step, StepOutcome, Value};
    use crate::wasm::buffers::{Argument, SCRATCH_LENGTH, Slots};
    use crate::wasm::encode::{Encode, OrNull, Output, Text};
    use crate::wasm::explain::{self, OrientedBox, SkippedBox, StepLane, StepValue};
    use crate::wasm::shape::ShapeArgument;
    use crate::*;

    arguments! {
        /// What every query takes. The excluded ids are in a buffer of their own.
        OptionsArguments {
            mask: u32,
            has_excluded: bool,
            has_filter: bool,
            sensors: bool,
            min_distance: f64,
            max_distance: f64,
            back_faces: bool,
            solid: bool,
        }
        /// A ray or a sweep. For a line, `direction` is where it ends.
        CastArguments {
            origin: DVec3,
            direction: DVec3,
            radius: f64,
            is_line: bool,
        }
        /// The point of a point query, or the `delta` of a move.
        VectorArguments {
            value: DVec3,
        }
        /// The fields that `add` or `update` sets, and that `body` gives back.
        BodyArguments {
            shape: Option<ShapeArgument>,
            position: Option<DVec3>,
            rotation: Option<DQuat>,
            scale: Option<DVec3>,
            shear: Option<DVec3>,
            matrix: Option<DMat4>,
            layers: Option<u32>,
            restitution: Option<f64>,
            friction: Option<f64>,
            sensor: Option<bool>,
        }
    }

    choices! {
        Want { Nearest, Any, All }
    }

    numberings! {
        Outcome { Excluded, Masked, Sensor, Missed, Behind, BackFace, BeyondRange, Occluded, Hit }
        Feature { Surface, Edge, Corner }
        Stage { Body, Box, Triangle }
        StepOutcome { Pass, Reject, Hit }
        Value { Number, Point, Direction }
    }

    records! {
        Aabb(bounds) {
            min: DVec3,
            max: DVec3,
        }
        // Adding zero turns −0 into 0.
        Ray(ray) {
            origin: DVec3 = ray.origin() + 0.0,
            direction: DVec3 = ray.direction() + 0.0,
        }
        Mesh(mesh) {
            triangle_count: usize = mesh.triangle_count(),
            vertex_count: usize = mesh.vertex_count(),
            memory_bytes: usize = mesh.memory_bytes(),
            update_bytes: usize = mesh.update_bytes(),
            bounds: Aabb = mesh.bounds(),
        }
        Hit(hit) {
            body: BodyId,
            distance: f64,
            point: DVec3,
            normal: DVec3,
            front_face: bool,
            inside: bool,
            depth: f64,
            triangle: Option<u32>,
            barycentric: Option<DVec3>,
        }
        ClosestPoint(closest) {
            body: BodyId,
            point: DVec3,
            distance: f64,
            triangle: Option<u32>,
        }
        Contact(contact) {
            body: BodyId,
            point: DVec3,
            normal: DVec3,
            depth: f64,
            triangle: Option<u32>,
            own_triangle: Option<u32>,
        }
        Explanation(explanation) {
            hits: Vec<Hit>,
            steps: Vec<Step> = explanation.trace.steps,
            step_count: usize = explanation.trace.step_count,
            bodies_tested: usize = explanation.trace.bodies_tested,
            boxes_tested: usize = explanation.trace.boxes_tested,
            triangles_tested: usize = explanation.trace.triangles_tested,
            verdicts: Vec<Verdict>,
            triangle: Option<TriangleReport>,
        }
        Verdict(verdict) {
            body: BodyId,
            outcome: Outcome,
            margin: f64,
            hit: Option<Hit>,
            gap: Option<Gap>,
            occluder: Option<BodyId>,
        }
        Gap(gap) {
            from: DVec3,
            to: DVec3,
            distance: f64,
            feature: Feature,
            corner: Option<u32> = explain::corner_of(gap.feature),
            triangle: Option<u32>,
        }
        TriangleReport(report) {
            triangle: u32 = report.number,
            corners: [DVec3; 3] = [report.corners.a, report.corners.b, report.corners.c],
            verdict: Verdict,
            stage: Stage,
            skipped: Option<SkippedBox> = SkippedBox::of(&report.stage),
        }
        SkippedBox(skipped) {
            depth: u32,
            bounds: OrientedBox,
        }
        OrientedBox(bounds) {
            center: DVec3,
            half_axes: [DVec3; 3],
        }
        Step(step) {
            label: Text = step.site.label,
            file: Text = step.site.file,
            line: u32 = step.site.line,
            names: Text = step.site.names,
            outcome: StepOutcome,
            body: OrNull<BodyId> = (step.body != 0).then(|| BodyId::from_bits(step.body)),
            triangle: OrNull<u32>,
            values: Vec<StepValue> = step.values.iter().copied().map(StepValue).collect(),
            depth: OrNull<u32> = step.tree.as_ref().and_then(|tree| tree.depth),
            lanes: OrNull<Vec<StepLane>> = step.tree.as_deref().map(StepLane::all_of),
        }
        StepValue(value) {
            kind: Value = value.0,
            vector: DVec3 = value.as_vector(),
        }
        StepLane(lane) {
            bounds: OrientedBox,
            passed: bool,
            content: u32,
        }
    }
}

/// What only the whole 3D module has.
#[cfg(feature = "wasm-world")]
pub mod world {
    use glam::{DQuat, DVec2, DVec3};

    use crate::geometry::Separation;
    use crate::motion::{MarbleContact, MarbleLog, MarbleSweep};
    use crate::trace::Step;
    use crate::wasm::character::{CharacterExplanation, SlideExplanation};
    use crate::wasm::distance::{DistanceSteps, SeparationSteps};
    use crate::wasm::encode::{Encode, OrNull, Output};
    use crate::*;

    choices! {
        Metric { Manhattan, Euclidean }
        PickLevel { Sphere, Triangles }
    }

    numberings! {
        Dropped { NotInteractable, Hidden, Behind }
        MovePhase { Carry, Free, Slide, Rise, Walk, Step, Fall }
        MoveStepKind {
            Squeezed, StepTooHigh, NoHeadroom, TooSteep, Wall, Ceiling, Stopped, Stepped, Freed, Pushed, Carried,
            Snapped, Grounded, Airborne, Arrived, Cast, Plane, Release
        }
    }

    records! {
        Hull(hull) {
            vertex_count: usize = hull.vertices().len(),
            triangle_count: usize = hull.triangles().len(),
            memory_bytes: usize = hull.memory_bytes(),
            bounds: Aabb = hull.bounds(),
        }
        HeightField(field) {
            columns: usize = field.columns(),
            rows: usize = field.rows(),
            size: DVec2 = field.size(),
            triangle_count: usize = field.triangle_count(),
            memory_bytes: usize = field.memory_bytes(),
            bounds: Aabb = field.bounds(),
        }
        Distance(found) {
            distance: f64,
            points: [DVec3; 2],
        }
        DistanceSteps(working) {
            result: Distance,
            steps: Vec<Step>,
        }
        // Adding zero turns −0 into 0.
        Separation(separation) {
            normal: DVec3 = separation.normal + 0.0,
            gap: f64 = separation.gap + 0.0,
        }
        SeparationSteps(working) {
            result: Separation,
            steps: Vec<Step>,
        }
        Targeting(targeting) {
            body: OrNull<BodyId>,
            candidates: Vec<Candidate>,
        }
        Candidate(candidate) {
            body: BodyId,
            distance: f64,
            point: DVec3,
            center: DVec3,
            lines: Vec<SightLine>,
            dropped: OrNull<Dropped>,
            offset: OrNull<DVec2> = candidate.score.map(|_| candidate.offset),
            score: OrNull<f64>,
        }
        SightLine(line) {
            to: DVec3,
            blocker: OrNull<BodyId>,
            end: DVec3,
        }
        Picking(picking) {
            body: OrNull<BodyId> = picking.next_after(None),
            bodies: Vec<BodyId>,
            reached: OrNull<PickLevel>,
            candidates: Vec<Pick>,
            blocker: OrNull<Hit>,
            spheres: usize = picking.sphere_tests,
            boxes: usize = picking.box_tests,
            triangles: usize = picking.triangle_tests,
        }
        Pick(pick) {
            body: BodyId,
            reached: PickLevel,
            distance: f64,
            blocked: bool,
            center: DVec3,
            radius: f64,
            hit: OrNull<Hit>,
        }
        SensorEvents(events) {
            entered: Vec<[BodyId; 2]>,
            left: Vec<[BodyId; 2]>,
        }
        Slide(slide) {
            position: DVec3,
            contacts: Vec<Contact>,
        }
        CharacterMove(moved) {
            position: DVec3,
            grounded: bool,
            ground: OrNull<Ground>,
            contacts: Vec<Contact>,
        }
        Ground(ground) {
            body: BodyId,
            point: DVec3,
            normal: DVec3,
        }
        SlideExplanation(explanation) {
            result: Slide,
            outcome: MoveStep,
            steps: Vec<MoveStep>,
            truncated: bool,
        }
        CharacterExplanation(explanation) {
            result: CharacterMove,
            outcome: MoveStep,
            steps: Vec<MoveStep>,
            truncated: bool,
        }
        MoveStep(step) {
            kind: MoveStepKind,
            phase: MovePhase,
            from: DVec3,
            goal: DVec3,
            to: DVec3,
            contact: Option<Contact>,
            value: f64,
            limit: f64,
        }
        Carry(carry) {
            offset: DVec2,
            depth: f64,
        }
        Fall(fall) {
            position: DVec3,
            velocity: DVec3,
        }
        MarbleState(state) {
            position: DVec3,
            velocity: DVec3,
            angular_velocity: DVec3,
            rotation: DQuat,
        }
        MarbleLog(log) {
            sweeps: Vec<MarbleSweep>,
            contacts: Vec<MarbleContact>,
        }
        MarbleSweep(sweep) {
            from: DVec3,
            goal: DVec3,
            to: DVec3,
        }
        MarbleContact(contact) {
            body: BodyId,
            point: DVec3,
            normal: DVec3,
            speed: f64,
        }
    }
}

/// 2D and the textbook.
#[cfg(feature = "wasm-extras")]
pub mod extras {
    use glam::{DVec2, DVec3};

    use crate::motion::car::Car;
    use crate::planar::*;
    use crate::textbook::{GjkRound, GjkRun, PlaneTouch};
    use crate::wasm::arena::{ArenaEvent, Sensed};
    use crate::wasm::encode::{Encode, OrNull, Output};
    use crate::wasm::planar::{TriangleWorking, TrigWorking};

    numberings! {
        Location { Outside, Boundary, Inside }
    }

    records! {
        Rect(rect) {
            min: DVec2,
            max: DVec2,
        }
        // Adding zero turns −0 into 0.
        Contact2(contact) {
            point: DVec2,
            normal: DVec2,
            depth: f64 = contact.depth + 0.0,
        }
        Hit2(hit) {
            distance: f64,
            point: DVec2,
            normal: DVec2,
            depth: f64 = hit.depth + 0.0,
            inside: bool,
            ring: usize = hit.edge.ring,
            edge: usize = hit.edge.index,
        }
        TriangleWorking(working) {
            signs: EdgeSigns,
            weights: OrNull<Weights>,
            trig: TrigWorking,
        }
        EdgeSigns(signs) {
            sides: [f64; 3],
            location: Location,
        }
        Weights(weights) {
            weights: [f64; 3],
            inside: bool,
        }
        TrigWorking(trig) {
            angle: f64 = trig.laid.angle,
            v2: DVec2 = trig.laid.v2,
            v3: DVec2 = DVec2::new(trig.laid.v3_x, 0.0),
            alphas: [f64; 2] = trig.laid.alphas,
            point: DVec2 = trig.answer.moved,
            left: f64 = trig.answer.left,
            right: f64 = trig.answer.right,
            within_height: bool = trig.answer.within_height,
            inside: bool = trig.answer.inside,
        }
        Car(car) {
            speed: f64,
            wheel_angle: f64,
            slip: f64,
            braking: f64,
            on_road: bool,
        }
        ArenaEvent(event) {
            began: bool,
            pair: [u32; 2],
            point: DVec2,
            speed: f64,
        }
        Sensed(sensed) {
            entity: OrNull<u32>,
            distance: f64,
            start: f64,
        }
        GjkRound(round) {
            distance: f64,
            points: [DVec3; 2],
        }
        GjkRun(run) {
            rounds: Vec<GjkRound>,
            ended: bool,
        }
        PlaneTouch(touch) {
            point: DVec3,
            normal: DVec3,
            depth: f64,
        }
    }
}
