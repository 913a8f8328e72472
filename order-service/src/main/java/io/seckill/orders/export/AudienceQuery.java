package io.seckill.orders.export;

import io.seckill.domain.error.Rejection;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.KebabCaseEnum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Selects the shoppers who are in every set of {@code all}, in at least one of {@code any}, and in
 * no set of {@code none}.
 *
 * @param sql returns one column, {@code shopper}
 * @param saleIds the sales that the sets refer to
 */
record AudienceQuery(String sql, List<String> arguments, Set<String> saleIds) {
  private static final int MAX_SETS = 20;
  private static final String SELECT_RECORD_OWNERS = "select shopper from shopper_record where ";
  private static final String SELECT_BUYERS =
      "select shopper from sale_order where state = 'confirmed' and ";

  private enum SetType implements KebabCaseEnum {
    LIKED(SELECT_RECORD_OWNERS + "kind = 'like' and id = ?"),
    LIKED_IN(
        SELECT_RECORD_OWNERS + "kind = 'like' and id in (select sku from item where sale = ?)"),
    FOLLOWS(SELECT_RECORD_OWNERS + "kind = 'follow' and id = ?"),
    BOUGHT(SELECT_BUYERS + "? = any(skus)"),
    BOUGHT_IN(SELECT_BUYERS + "sale = ?");

    private final String sql;

    SetType(String sql) {
      this.sql = sql;
    }
  }

  static AudienceQuery of(List<String> all, List<String> any, List<String> none) {
    Validation.require(!all.isEmpty() || !any.isEmpty(), "all", "or any must name a set");
    Validation.require(
        all.size() + any.size() + none.size() <= MAX_SETS,
        "all",
        "with any and none must name at most " + MAX_SETS + " sets");
    List<String> arguments = new ArrayList<>();
    Set<String> saleIds = new HashSet<>();
    List<String> includedSets = new ArrayList<>(buildSubqueries("all", all, arguments, saleIds));
    if (!any.isEmpty()) {
      includedSets.add(
          "(" + String.join(" union ", buildSubqueries("any", any, arguments, saleIds)) + ")");
    }
    List<String> parts = new ArrayList<>(List.of(String.join(" intersect ", includedSets)));
    parts.addAll(buildSubqueries("none", none, arguments, saleIds));
    return new AudienceQuery(String.join(" except ", parts), arguments, saleIds);
  }

  private static List<String> buildSubqueries(
      String field, List<String> sets, List<String> arguments, Set<String> saleIds) {
    List<String> subqueries = new ArrayList<>();
    for (String set : sets) {
      String[] parts = set.split(":", 2);
      SetType setType =
          Arrays.stream(SetType.values())
              .filter(candidate -> parts.length == 2 && candidate.toText().equals(parts[0]))
              .findAny()
              .orElseThrow(
                  () ->
                      Rejection.ofInvalidField(
                              field,
                              "must be liked:SKU, liked-in:SALE, follows:BRAND, bought:SKU or bought-in:SALE")
                          .toException());
      arguments.add(
          setType == SetType.FOLLOWS
              ? Validation.requireText(field, parts[1], 200).strip()
              : Validation.requireId(field, parts[1]));
      if (setType == SetType.LIKED_IN || setType == SetType.BOUGHT_IN) {
        saleIds.add(parts[1]);
      }
      subqueries.add(setType.sql);
    }
    return subqueries;
  }
}
