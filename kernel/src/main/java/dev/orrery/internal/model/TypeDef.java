package dev.orrery.internal.model;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.internal.field.KindDef;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A type of dimension. */
public record TypeDef(
    String name,
    KindDef variables,
    List<Hook<Consumer<Dimension>>> onCreate,
    List<Hook<Consumer<Dimension>>> onStart,
    List<Hook<Consumer<Dimension>>> onStop,
    List<Hook<Consumer<Dimension>>> onTick,
    Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onMessage,
    Map<Class<?>, Hook<BiConsumer<Dimension, Record>>> onTimer,
    List<DimensionBuilder.AdmissionHook> admit,
    List<DimensionBuilder.ArrivalHook> onArrival,
    List<DimensionBuilder.ReturnHook> onReturn) {}
