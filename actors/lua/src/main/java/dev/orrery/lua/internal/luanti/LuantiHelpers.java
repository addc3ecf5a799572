package dev.orrery.lua.internal.luanti;

import dev.orrery.lua.internal.sandbox.Sandbox;

/** Adds Luanti's helpers to a Lua state. The class behind each is loaded at its first call. */
public final class LuantiHelpers {
  private LuantiHelpers() {}

  /** Call it after the user's functions are registered, since a helper takes only a free name. */
  public static void install(Sandbox sandbox) {
    sandbox.define("serialize", DataFunctions::serialize);
    sandbox.define("compress", DataFunctions::compress);
    sandbox.define("decompress", DataFunctions::decompress);
    sandbox.define("encode_base64", DataFunctions::encodeBase64);
    sandbox.define("decode_base64", DataFunctions::decodeBase64);
    sandbox.define("sha1", call -> DataFunctions.digest(call, "SHA-1"));
    sandbox.define("sha256", call -> DataFunctions.digest(call, "SHA-256"));
    sandbox.define("pack", PackFunctions::pack);
    sandbox.define("unpack", PackFunctions::unpack);
    sandbox.define("packsize", PackFunctions::size);
    sandbox.define("pcg_seed", PcgRandom::seed);
    sandbox.define("pcg_draw", PcgRandom::draw);
    sandbox.define("noise_check", NoiseFunctions::check);
    sandbox.define("noise_at", NoiseFunctions::at);
    sandbox.define("noise_map", NoiseFunctions::map);
    sandbox.install("luanti");
    sandbox.install("voxelarea");
    sandbox.install("pcgrandom");
    sandbox.install("noise");
  }
}
