package dev.isobar.client;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

/** What {@code GET /sites} answers. */
@Schema(name = "Sites")
public record SiteList(List<SiteStatus> sites) {}
