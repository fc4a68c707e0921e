package dev.isobar.policies.remote;

import java.util.List;

/**
 * The body of a request to an agent.
 *
 * @param seed from the run's own stream, so that an agent's random choices can repeat
 * @param mask whether each action is allowed
 */
@SuppressWarnings("ArrayRecordComponent") // It is only written as JSON, and never compared.
record AgentRequest(int seed, List<String> columns, float[] observation, List<Boolean> mask) {}
