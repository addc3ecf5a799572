package dev.orrery.samples.server;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.RefusedException;
import dev.orrery.ValueField;
import org.jspecify.annotations.Nullable;

/** One player makes an offer, and any player nearby may accept it, once. */
final class Trades {
  private static final int REACH = 16;

  static final ValueField<@Nullable Terms> OFFER = Field.ofValue("offer", Terms.class);

  record Terms(Items.Stack goods, Items.Stack price) {
    @Override
    public String toString() {
      return goods + "/" + price;
    }
  }

  /** Replaces the player's offer, or with null withdraws it. */
  record Offer(@Nullable Terms terms) {}

  /** It names the terms, so that the seller cannot change them at the last moment. */
  record Accept(String seller, Terms terms) {}

  private Trades() {}

  static void addTo(Model.Builder model) {
    model.onEntityMessage(Offer.class, Trades::offer).onEntityMessage(Accept.class, Trades::accept);
  }

  @SuppressWarnings("NullAway") // It does not see that the field takes null.
  private static void offer(Dimension dim, Entity player, Offer offer) {
    player.set(OFFER, offer.terms);
  }

  /** If either side is short, the refusal undoes the steps before it. */
  private static void accept(Dimension dim, Entity buyer, Accept accept) {
    EntityId id = dim.storage(Sessions.ONLINE).get(accept.seller);
    Entity seller = id == null || id.equals(buyer.id()) ? null : dim.find(id).orElse(null);
    if (seller == null || Point.of(seller).distanceTo(Point.of(buyer)) > REACH) {
      throw new RefusedException("no other player " + accept.seller + " is near");
    }
    if (!accept.terms.equals(seller.get(OFFER))) {
      throw new RefusedException(accept.seller + " makes no such offer");
    }
    offer(dim, seller, new Offer(null));
    Items.take(seller, accept.terms.goods);
    Items.take(buyer, accept.terms.price);
    Items.give(buyer, accept.terms.goods);
    Items.give(seller, accept.terms.price);
  }
}
