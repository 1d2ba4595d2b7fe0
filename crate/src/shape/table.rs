//! Turns the table of shapes into `Shape`, and into every `match` on one.
//!
//! `scripts/lib/shape-table.ts` makes TypeScript's `Shape` from the same rows.

/// A row is a variant of `Shape`, then the type that queries see, and `not_in_figure` if the basic figure does without.
/// The type's module has `check` and `scaled`, which take the variant's fields and the body's scale.
///
/// The table begins with a `$`, because a macro cannot write one for the macros that it defines.
macro_rules! shape_table {
    (
        $d:tt
        convex { $(
            $(#[doc = $c_doc:literal])+
            $c:ident $({ $($c_field:ident: $c_field_type:ty),* })? $(($c_data:ident: $c_data_type:ty))?
                => $c_module:ident::$c_type:ident $(<$c_life:lifetime>)? $(, $c_guard:ident)?;
        )* }
        parts { $(
            $(#[doc = $p_doc:literal])+
            $p:ident $({ $($p_field:ident: $p_field_type:ty),* })? $(($p_data:ident: $p_data_type:ty))?
                => $p_module:ident::$p_type:ident $(<$p_life:lifetime>)? $(, $p_guard:ident)?;
        )* }
    ) => {
        /// What a body is, before it is scaled, rotated and moved.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the variants' docs describe their fields")]
        pub enum Shape {
            $($(#[doc = $c_doc])+ $c $({ $($c_field: $c_field_type),* })? $(($c_data_type))?,)*
            $($(#[doc = $p_doc])+ $p $({ $($p_field: $p_field_type),* })? $(($p_data_type))?,)*
        }

        /// Any shape that has an inside.
        #[derive(Clone, Copy)]
        // A tag as wide as the numbers beside it. A wide load that spans two narrow stores must wait for both.
        #[repr(u64)]
        pub(crate) enum AnyConvex<'a> {
            $($c($c_module::$c_type $(<$c_life>)?),)*
        }

        /// Any shape that is made of triangles.
        #[derive(Clone, Copy)]
        #[repr(u64)]
        pub(crate) enum AnyParts<'a> {
            $($p($p_module::$p_type $(<$p_life>)?),)*
            Sheared(ShearedParts<'a>),
        }

        impl Shape {
            /// Refuses sizes that make no sense, and a scale that the shape cannot take.
            pub(crate) fn check(&self, scale: DVec3) -> Result<()> {
                match self {
                    $(Self::$c $({ $($c_field),* })? $(($c_data))? => {
                        $(crate::$c_guard();)?
                        $c_module::check($($($c_field,)*)? $($c_data,)? scale)
                    })*
                    $(Self::$p $({ $($p_field),* })? $(($p_data))? => {
                        $(crate::$p_guard();)?
                        $p_module::check($($($p_field,)*)? $($p_data,)? scale)
                    })*
                }
            }

            #[inline(always)]
            pub(crate) fn scaled(&self, scale: DVec3) -> ScaledShape<'_> {
                match self {
                    $(Self::$c $({ $($c_field),* })? $(($c_data))? => {
                        $(crate::$c_guard();)?
                        ScaledShape::Convex(AnyConvex::$c($c_module::scaled($($($c_field,)*)? $($c_data,)? scale)))
                    })*
                    $(Self::$p $({ $($p_field),* })? $(($p_data))? => {
                        $(crate::$p_guard();)?
                        ScaledShape::Parts(AnyParts::$p($p_module::scaled($($($p_field,)*)? $($p_data,)? scale)))
                    })*
                }
            }
        }

        /// `on_convex!(any, shape => shape.method())` calls the method of whichever shape it is, by static dispatch.
        macro_rules! on_convex {
            ($d any:expr, $d shape:ident => $d call:expr) => {
                match *$d any {
                    $(AnyConvex::$c($d shape) => { $(crate::$c_guard();)? $d call })*
                }
            };
        }

        /// The same for parts. Each arm takes a copy, so that a call in one does not force the rest out of registers.
        macro_rules! on_parts {
            ($d any:expr, $d shape:ident => $d call:expr) => {
                match *$d any {
                    $(AnyParts::$p($d shape) => { $(crate::$p_guard();)? $d call })*
                    AnyParts::Sheared($d shape) => { crate::not_in_figure(); $d call }
                }
            };
        }

        /// Passes every variant to another macro, in one form: `Sphere { radius as radius: f64 }`, and for a tuple
        /// `Mesh { 0 as mesh: Arc<Mesh> }`.
        #[allow(unused_macros, reason = "the module for 2D passes no shapes")]
        macro_rules! with_shape_fields {
            ($d then:ident) => {
                $d then! {
                    $($c { $($($c_field as $c_field: $c_field_type),*)? $(0 as $c_data: $c_data_type)? })*
                    $($p { $($($p_field as $p_field: $p_field_type),*)? $(0 as $p_data: $p_data_type)? })*
                }
            };
        }

        #[allow(unused_imports, reason = "the module for 2D passes no shapes")]
        pub(crate) use with_shape_fields;
        use {on_convex, on_parts};
    };
}
