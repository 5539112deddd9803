# Types of the real cglm and SDL, wherever a type can stand.
prefix: lib
types:
  Vec3: {c: vec3, header: cglm/cglm.h, as: float, array: 3}
  Vec4: {c: vec4, header: cglm/cglm.h, as: float, array: 4}
  Mat4: {c: mat4, header: cglm/cglm.h, as: Vec4, array: 4}
  Point: {c: vec3s, header: cglm/struct.h, fields: {x: float, y: float, z: float}}
  Scancode: {enum: {unknown: 0, a: 4}}
  Keycode: {c: SDL_Keycode, header: SDL2/SDL_keyboard.h, as: int32_t}
  Blend: {c: SDL_BlendMode, header: SDL2/SDL_blendmode.h, as: int}
  Keysym:
    c: SDL_Keysym
    header: SDL2/SDL_keyboard.h
    fields: {scancode: {type: Scancode, default: a}, sym: Keycode, mod: uint16_t, unused: uint32_t}
  Place: {fields: {x: float, y: float}}
  Colour: {c: SDL_Color, header: SDL2/SDL_pixels.h, fields: {r: uint8_t, g: uint8_t, b: uint8_t, a: uint8_t}}
  Vertex: {c: SDL_Vertex, header: SDL2/SDL_render.h, fields: {position: Place, color: Colour, tex_coord: Place}}
  Guid: {c: SDL_GUID, header: SDL2/SDL_guid.h, fields: {data: {type: uint8_t, array: 16}}}
  Texture: {c: SDL_Texture *, header: SDL2/SDL_render.h}
  Pose: {fields: {at: Vec3, turn: {type: Mat4, default: [[1], [0, 1]]}}}
  Shape: {one_of: {box: Vec3, frame: Mat4}}
common: {pose: Pose}
props: {corners: {type: Vec3, array: 2, default: [[0, 0, 0], [1, 1, 1]]}}
data:
  Mesh: {fields: {points: {type: Vec3, list: true}, by: {type: Mat4, map: int}}, entries: {dot: {points: [[1, 2, 3]], by: {1: [[2]]}}}}
events:
  Moved: {fields: {to: Vec3}}
interfaces:
  Pushable:
    methods:
      push: {args: {force: Vec3, by: Mat4, key: Keysym}}
      look: {args: {from: {type: Vec3, pass: in}, view: {type: Mat4, pass: in}, into: {type: Mat4, pass: out}}}
      bound: {args: {box: {type: Vec3, array: 2}, hit: {type: Vec3, pass: out}}, returns: Vertex}
components:
  Body:
    implements: Pushable
    props: {gravity: {type: Vec3, default: [0, -9.8]}}
    fields:
      key: Keysym
      blend: {type: Blend, default: 1}
      vertex: {type: Vertex, default: {position: [1, 2], color: {a: 255}}}
      guid: {type: Guid, default: {data: [1, 2]}}
      centre: {type: Point, default: [1, 2, 3]}
      texture: Texture
      shape: {type: Shape, default: {frame: [[1]]}}
      trail: {type: Vec3, buffer: true, default: [[0, 0, 0], [1, 2, 3]]}
      bones: {type: Mat4, map: int}
entities:
  Crate: {parts: {body: Body, spare: {slot: Pushable}}}
