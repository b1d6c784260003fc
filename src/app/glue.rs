//! Running egui on top of macroquad.
#![allow(unsafe_code)]

use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::{InternalGlContext, get_internal_gl, screen_dpi_scale};

/// What one notch of the wheel reports. macOS reports pixels, of which this many make a line.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    1.0
};

fn with_gl<T>(work: impl FnOnce(&mut InternalGlContext<'_>) -> T) -> T {
    // SAFETY: this is macroquad's thread, and no caller uses macroquad in any other way while
    // `work` holds the context.
    work(&mut unsafe { get_internal_gl() })
}

/// Confines macroquad's drawing to a rectangle, in its own units.
pub fn clip(rect: Option<egui::Rect>) {
    let pixels =
        rect.map(|rect| rect * screen_dpi_scale()).map(|it| egui::Rect::from_min_max(it.min.round(), it.max.round()));
    let pixels = pixels.map(|it| (it.left() as i32, it.top() as i32, it.width() as i32, it.height() as i32));
    with_gl(|gl| gl.quad_gl.scissor(pixels));
}

pub struct Glue {
    egui: EguiMq,
    subscriber: usize,
    /// Whether the person has done anything since this was last cleared.
    pub touched: bool,
}

impl Glue {
    pub fn new() -> Self {
        Self {
            egui: with_gl(|gl| EguiMq::new(gl.quad_context)),
            subscriber: register_input_subscriber(),
            touched: false,
        }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Lays out one frame. Input comes from the event queue, since polling loses quick clicks.
    pub fn run(&mut self, mut frame: impl FnMut(&egui::Context)) {
        self.context().set_pixels_per_point(screen_dpi_scale());
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        // SAFETY: `run` only hands the backend on to the closure, which ignores it. So although
        // `frame` makes textures through macroquad, the two are never used together.
        let backend = unsafe { get_internal_gl() }.quad_context;
        self.egui.run(backend, |_, context| frame(context));
    }

    /// Draws egui over whatever macroquad has drawn.
    pub fn draw(&mut self) {
        with_gl(|gl| {
            gl.flush();
            self.egui.draw(gl.quad_context);
        });
    }

    fn input(&mut self) -> &mut EguiMq {
        self.touched = true;
        &mut self.egui
    }
}

impl EventHandler for Glue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.input().mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.input().mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.input().mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.input().mouse_button_up_event(button, x, y);
    }

    fn char_event(&mut self, character: char, _: KeyMods, _: bool) {
        self.input().char_event(character);
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        self.input().key_down_event(key, modifiers);
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.input().key_up_event(key, modifiers);
    }
}
