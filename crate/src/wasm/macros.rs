//! Turns the rows of `table.rs` into Rust. `scripts/lib/boundary.ts` turns the same rows into TypeScript.

/// Enums that JavaScript reads as words. Each variant is numbered by its place in the row.
macro_rules! numberings {
    ($($(#[doc = $doc:literal])* $name:ident { $($variant:ident),* $(,)? })*) => {$(
        impl $name {
            pub(in crate::wasm) fn number(&self) -> u32 {
                #[allow(clippy::enum_variant_names, reason = "the names are those of the real enum")]
                enum Number { $($variant),* }
                match self { $(Self::$variant { .. } => Number::$variant as u32),* }
            }
        }

        impl Encode for $name {
            fn encode(&self, out: &mut impl Output) {
                self.number().encode(out);
            }
        }
    )*};
}

/// Numberings that JavaScript also passes in.
#[cfg(feature = "wasm-figure")]
macro_rules! choices {
    ($($(#[doc = $doc:literal])* $name:ident { $($variant:ident),* $(,)? })*) => {$(
        numberings! { $name { $($variant),* } }

        impl $name {
            pub(in crate::wasm) fn numbered(number: usize) -> Self {
                [$(Self::$variant),*][number]
            }
        }
    )*};
}

/// Results. A field is the one of that name in the Rust type, unless its row gives an expression.
macro_rules! records {
    (@value $this:ident $field:ident) => { $this.$field };
    (@value $this:ident $field:ident $value:expr) => { $value };
    ($(
        $(#[doc = $doc:literal])*
        $name:ident($this:ident) { $($field:ident: $type:ty $(= $value:expr)?,)* }
    )*) => {$(
        impl Encode for $name {
            // Lets a hot call write each field to a fixed address. The figure's module would rather be small.
            #[cfg_attr(feature = "wasm-world", inline(always))]
            fn encode(&self, out: &mut impl Output) {
                let $this = self;
                $(<$type as Encode>::encode(&records!(@value $this $field $($value)?), out);)*
            }
        }
    )*};
}

/// The arguments of hot calls. Each struct has a part of the scratch buffer to itself, after the one before.
#[cfg(feature = "wasm-figure")]
macro_rules! arguments {
    (@from $start:expr;) => {
        const _: () = assert!($start <= SCRATCH_LENGTH, "the scratch buffer is too short for the table");
    };
    (@from $start:expr; $(#[doc = $doc:literal])* $name:ident { $($field:ident: $type:ty,)* } $($rest:tt)*) => {
        $(#[doc = $doc])*
        pub struct $name { $(pub $field: $type),* }

        #[allow(dead_code, reason = "most arguments are only read")]
        impl $name {
            #[inline(always)]
            pub fn read() -> Self {
                let mut slots = Slots::at($start);
                Self { $($field: slots.take()),* }
            }

            /// Where they are in the scratch buffer.
            pub const SLOTS: std::ops::Range<usize> = $start..$start $(+ <$type>::LENGTH)*;

            pub fn write(&self) {
                let mut slots = Slots::at($start);
                $(slots.put(&self.$field);)*
            }
        }

        arguments!(@from $start $(+ <$type>::LENGTH)*; $($rest)*);
    };
    ($($rows:tt)*) => { arguments!(@from 0; $($rows)*); };
}
