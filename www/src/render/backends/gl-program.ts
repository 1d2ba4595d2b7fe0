/** A linked pair of shaders. */
export class GlProgram {
  /** `null` if the shaders do not link, as happens while the context is being lost. */
  static link(gl: WebGL2RenderingContext, vertexSource: string, fragmentSource: string): GlProgram | null {
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertexSource],
      [gl.FRAGMENT_SHADER, fragmentSource],
    ] as const) {
      const shader = gl.createShader(type);
      if (!shader) return null;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return gl.getProgramParameter(program, gl.LINK_STATUS) ? new GlProgram(gl, program) : null;
  }

  private readonly uniforms: { name: string; type: number; location: WebGLUniformLocation | null }[] = [];

  private constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly program: WebGLProgram,
  ) {
    for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
      const { name = '', type = 0 } = gl.getActiveUniform(program, index) ?? {};
      this.uniforms.push({ name: name.replace('[0]', ''), type, location: gl.getUniformLocation(program, name) });
    }
  }

  activate(): void {
    this.gl.useProgram(this.program);
  }

  /** Activates the program and sets each of its uniforms, by name. */
  setUniforms(values: Record<string, number[] | Float32Array>): void {
    const { gl } = this;
    this.activate();
    for (const { name, type, location } of this.uniforms) {
      const value = values[name];
      if (type === gl.FLOAT_MAT4) gl.uniformMatrix4fv(location, false, value);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, value);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, value);
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, value);
      else if (type === gl.FLOAT) gl.uniform1fv(location, value);
      else if (type === gl.INT) gl.uniform1i(location, value[0]);
    }
  }
}
