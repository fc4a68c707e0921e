package dev.isobar.client;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.core.balancer.BalancerState;
import dev.isobar.core.node.NodeState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code GET /sites/NAME} answers: the broker's view, and that of the site's own services.
 *
 * @param unreachable why {@code node} or {@code balancer} is missing, by that name
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record SiteDetail(
    @JsonUnwrapped SiteStatus status,
    @Nullable NodeState node,
    @Nullable BalancerState balancer,
    Map<String, String> unreachable) {}
