package dev.isobar.simulator.run;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.isobar.core.result.Result;
import dev.isobar.simulator.floor.Floor;
import dev.isobar.simulator.record.JobStory;
import dev.isobar.simulator.timeline.Timeline;
import org.jspecify.annotations.Nullable;

/**
 * What one run gave. As JSON it has the result's fields, and then the floor and the notes.
 *
 * @param floor if it was asked for
 * @param story of the job that was to be explained, if any
 * @param timeline if one was asked for
 */
public record RunResult(
    @JsonUnwrapped Result result,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Floor floor,
    RunNotes notes,
    @JsonIgnore @Nullable JobStory story,
    @JsonIgnore @Nullable Timeline timeline) {}
